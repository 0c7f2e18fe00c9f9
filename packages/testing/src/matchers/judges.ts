// What each matcher waits for, and what it says when that does not come.
import { relative } from "node:path"
import { stripVTControlCharacters } from "node:util"
import { type Cell, isFinished, type Signal, type StyledScreen, signalNumbers } from "@ptyard/core"
import { howItEnded } from "@ptyard/core/internal"
import type { Session } from "@ptyard/embed"
import type { Ending } from "../evidence/wording.js"
import { compileLook, describeStyle, type Look, mistake } from "./looks.js"
import { type MatcherState, updating } from "./runners.js"
import { findOn, framed, patternOf, type Sought, StyledText } from "./StyledText.js"
import { differences, pathOfScreen, readScreen, writeScreen } from "./storedScreens.js"
import { standingOf, waitOn, watch } from "./watch.js"

/** How long a matcher waits. */
export interface Patience {
  /** By default, until just before the test would time out. Where the runner does not tell that, 4 seconds. */
  readonly timeoutMs?: number | undefined
}

/** What `toMatchScreen` compares. */
export interface ScreenOptions extends Patience {
  /** Compares colours and styles too. */
  readonly styles?: boolean | undefined
  /** Texts that change from run to run, such as times. Each match counts as `[masked]`. */
  readonly mask?: ReadonlyArray<Sought> | undefined
}

/** What a matcher is asked about, and how. */
export interface Question {
  readonly session: Session
  readonly isNot: boolean
  readonly timeoutMs: number
  readonly state: MatcherState
  readonly testFile: () => string
}

/** It has a `failure` unless the matcher holds, or under `not` does not. */
export interface Judgement extends Ending {
  readonly failure?: string
  readonly actual?: string
  readonly expected?: string
}

const passed = (outcome: string, screen: StyledScreen): Judgement => ({ outcome, because: "screen", screen })

/** `hint` is what came closest. With none, the message says what the program is doing. */
const failed = async (session: Session, wish: string, screen: StyledScreen | undefined, hint = "") => {
  const { ending, doing, because } = await standingOf(session)
  const words = `Expected ${wish}, but ${ending}. ${hint || doing}`.trimEnd()
  const failure = screen === undefined ? words : `${words}${words.includes("\n") ? "\n" : " "}${framed(screen)}`
  return { failure, outcome: ending, because, screen }
}

const not = (isNot: boolean): string => (isNot ? "not " : "")

/** A program that has yet to draw anything lacks every text, so that proves nothing. One that has cleared its screen does. */
const hasBegun = async (session: Session, screen: StyledScreen): Promise<boolean> =>
  StyledText.of(screen).text !== "" ||
  isFinished(await session.info()) ||
  /[^\s\p{Cc}]/u.test(stripVTControlCharacters((await session.read()).text))

const nearMiss = (screen: StyledScreen, text: Sought): string => {
  const styles = new Set(findOn(screen, patternOf("text", text)).flatMap((found) => found.map(describeStyle)))
  if (styles.size > 0) return `The text is there, as: ${[...styles].map((style) => style || "plain").join("; ")}.`
  if (typeof text !== "string") return ""
  const loosely = new RegExp(
    text
      .trim()
      .split(/\s+/)
      .map((word) => patternOf("text", word).source)
      .join("[\\s│┃║]+"),
    "i",
  )
  const [found] = loosely.exec(StyledText.unwrapped(screen).text) ?? []
  return found === undefined ? "" : `It shows ${JSON.stringify(found)}, which differs in case or spacing.`
}

const toShow = async (
  { session, isNot, timeoutMs }: Question,
  text: Sought,
  { timeoutMs: _, ...look }: Look & Patience = {},
): Promise<Judgement> => {
  const [pattern, fits] = [patternOf("text", text), compileLook(look)]
  const shows = (screen: StyledScreen): boolean => findOn(screen, pattern).some((styles) => styles.every(fits))
  const { holds, screen } = await watch(session, timeoutMs, (screen) =>
    isNot ? !shows(screen) && hasBegun(session, screen) : shows(screen),
  )
  if (holds) return passed(isNot ? "the screen does not show it" : "the screen shows it", screen)
  const how = Object.keys(look).length === 0 ? "" : ` as ${JSON.stringify(look)}`
  const wish = `the screen ${not(isNot)}to show ${typeof text === "string" ? JSON.stringify(text) : text}${how}`
  if (!isNot) return failed(session, wish, screen, nearMiss(screen, text))
  return failed(session, wish, screen, shows(screen) ? "" : "The program has drawn nothing yet, which proves nothing.")
}

const toHaveCursor = async (
  { session, isNot, timeoutMs }: Question,
  cursor: Partial<Cell & { readonly visible: boolean }>,
  _options?: Patience,
): Promise<Judgement> => {
  const wanted = Object.entries(cursor ?? {}).filter(([, value]) => value !== undefined)
  const isValid = ([name, value]: [string, unknown]) =>
    name === "visible"
      ? typeof value === "boolean"
      : /^(row|column)$/.test(name) && Number.isInteger(value) && Number(value) >= 0
  if (wanted.length === 0 || !wanted.every(isValid))
    throw mistake(
      "cursor",
      "must have a row or a column, each a whole number from 0, or visible, which is true or false",
    )
  const { holds, screen } = await watch(
    session,
    timeoutMs,
    (screen) => wanted.every(([name, value]) => Reflect.get(screen.cursor, name) === value) !== isNot,
  )
  const place = JSON.stringify(screen.cursor)
  if (holds) return passed(`the cursor is ${place}`, screen)
  return failed(session, `the cursor ${not(isNot)}to be ${JSON.stringify(cursor)}`, screen, `It is ${place}.`)
}

const toExitWith = async (
  { session, isNot, timeoutMs }: Question,
  status: number | Signal,
  _options?: Patience,
): Promise<Judgement> => {
  if (typeof status === "number" ? !Number.isInteger(status) : !Object.hasOwn(signalNumbers, status))
    throw mistake("status", 'must be an exit code, or a signal such as "SIGINT"')
  const { info, because } = await waitOn(session, "exit", timeoutMs)
  if (isFinished(info) && ((info.signal ?? info.exitCode) === status) !== isNot)
    return { outcome: howItEnded(info), because }
  const screen = await session.styledScreen().catch(() => undefined)
  return failed(session, `the program to exit with ${isNot ? "anything but " : ""}${status}`, screen)
}

const toMatchScreen = async (
  { session, isNot, timeoutMs, state, testFile }: Question,
  name: string,
  { styles = false, mask = [], timeoutMs: _, ...others }: ScreenOptions = {},
): Promise<Judgement> => {
  for (const other of Object.keys(others))
    throw mistake(other, "is not an option. There are styles, mask and timeoutMs")
  if (isNot) throw mistake("not", "cannot be used with toMatchScreen. Use not.toShow")
  const path = pathOfScreen(testFile(), name)
  const masks = [mask].flat().map((sought) => patternOf("mask", sought))
  const render = (screen: StyledScreen): string => {
    const masked = masks.reduce((text, pattern) => text.masked(pattern), StyledText.of(screen))
    return styles ? masked.marked : masked.text
  }

  const { writes, how } = updating(state)
  const expected = writes === "all" ? undefined : await readScreen(path)
  const file = relative(process.cwd(), path)
  if (expected === undefined) {
    if (writes === "none") throw new Error(`${file} is missing. Run ${how}, look at the file, and commit it.`)
    // With no screen to wait for, the one to keep is that of a program at rest.
    const { reason, because } = await waitOn(session, "input", timeoutMs)
    const screen = await session.styledScreen()
    if (reason === "timeout") return failed(session, `the program to come to rest, to write ${file}`, screen)
    await writeScreen(path, render(screen))
    return { outcome: `it wrote ${file}`, because, screen }
  }
  const { holds, screen } = await watch(session, timeoutMs, (screen) => render(screen) === expected)
  if (holds) return passed(`the screen equals ${file}`, screen)
  const actual = render(screen)
  const hint = `If the change is right, run ${how}.\n${differences(expected, actual)}`
  return { ...(await failed(session, `the screen to equal ${file}`, screen, hint)), actual, expected }
}

export const judges = { toShow, toHaveCursor, toExitWith, toMatchScreen }
