import { relative } from "node:path"
import { type Cell, isFinished, type SessionInfo, type Signal, type StyledScreen, signalNumbers } from "@ptyard/core"
import { howItEnded } from "@ptyard/core/internal"
import type { Session, WaitOptions } from "@ptyard/embed"
import { timeLeftFor } from "./fixture.js"
import { compileLook, describeStyle, type Look, mistake } from "./looks.js"
import { framed, patternOf, type Sought, StyledText } from "./StyledText.js"
import { pathOfScreen, readScreen, writeScreen } from "./storedScreens.js"

/** How long a matcher waits. */
export interface Patience {
  /** By default, until just before the test would time out. For a session that is not the fixture's, 4 seconds. */
  readonly timeoutMs?: number | undefined
}

/** What `toMatchScreen` compares. */
export interface ScreenOptions extends Patience {
  /** Compares colours and styles too. */
  readonly styles?: boolean | undefined
  /** Texts that change from run to run, such as times. Each match counts as `[masked]`. */
  readonly mask?: ReadonlyArray<Sought> | undefined
}

/** What `expect(session)` gains. Each waits until it holds, or with `not` until it does not, so each must be awaited. */
export interface TerminalMatchers {
  /** The screen shows this text, and with `options` in this colour or style. */
  toShow(text: Sought, options?: Look & Patience): Promise<void>
  /** The cursor is in this row, this column, or both, counted from 0. */
  toHaveCursor(cursor: Partial<Cell & { readonly visible: boolean }>, options?: Patience): Promise<void>
  /** The program has ended, with this code or by this signal. With `not`, it has ended in another way. */
  toExitWith(status: number | Signal, options?: Patience): Promise<void>
  /** The screen equals `__screens__/TEST FILE/NAME.txt`, which the first run writes, and `vitest -u` writes again. */
  toMatchScreen(name: string, options?: ScreenOptions): Promise<void>
}

/** The part of vitest's own state that a matcher reads. */
interface MatcherState {
  readonly isNot: boolean
  readonly testPath?: string | undefined
  readonly snapshotState?: object
}

interface Verdict {
  readonly pass: boolean
  readonly message: () => string
  readonly actual?: string
  readonly expected?: string
}

/** Its own read position keeps a matcher from using up the output that the test's waits are to see. */
const waitOn = (session: Session, wait: WaitOptions, { timeoutMs }: Patience) => {
  if (typeof session?.wait !== "function") throw mistake("What expect was given", "must be a session: await yard.spawn")
  return session.wait({ ...wait, timeoutMs: timeoutMs ?? timeLeftFor(session), as: "matchers", maxLength: 1 })
}

const ending = (info: SessionInfo): string => (isFinished(info) ? howItEnded(info) : "time ran out")

/** Waits until a test gives what the matcher wants, and gives the screen that it last looked at. */
const watch = async (session: Session, isNot: boolean, patience: Patience, test: (screen: StyledScreen) => boolean) => {
  const { reason, info } = await waitOn(session, { screen: { test, absent: isNot } }, patience)
  const screen = await session.styledScreen()
  // With no time to wait, the wait may have ended before its first look.
  const pass = reason === "screen" ? !isNot : test(screen)
  const failure = (wish: string, detail = "") => `Expected ${wish}, but ${ending(info)}.${detail} ${framed(screen)}`
  return { pass, screen, failure }
}

const not = (isNot: boolean): string => (isNot ? "not " : "")

async function toShow(
  this: MatcherState,
  session: Session,
  text: Sought,
  options: Look & Patience = {},
): Promise<Verdict> {
  const { timeoutMs, ...look } = options
  const [pattern, fits] = [patternOf("text", text), compileLook(look)]
  const { pass, screen, failure } = await watch(session, this.isNot, { timeoutMs }, (screen) =>
    StyledText.of(screen)
      .find(pattern)
      .some((styles) => styles.every(fits)),
  )
  const message = () => {
    const how = Object.keys(look).length === 0 ? "" : ` as ${JSON.stringify(look)}`
    const styles = new Set(
      StyledText.of(screen)
        .find(pattern)
        .flat()
        .map((style) => describeStyle(style) || "plain"),
    )
    const detail = pass || styles.size === 0 ? "" : ` The text is there, as: ${[...styles].join("; ")}.`
    return failure(
      `the screen ${not(pass)}to show ${typeof text === "string" ? JSON.stringify(text) : text}${how}`,
      detail,
    )
  }
  return { pass, message }
}

async function toHaveCursor(
  this: MatcherState,
  session: Session,
  cursor: Parameters<TerminalMatchers["toHaveCursor"]>[0],
  options: Patience = {},
): Promise<Verdict> {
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
  const { pass, screen, failure } = await watch(session, this.isNot, options, (screen) =>
    wanted.every(([name, value]) => Reflect.get(screen.cursor, name) === value),
  )
  const wish = `the cursor ${not(pass)}to be ${JSON.stringify(cursor)}`
  return { pass, message: () => failure(wish, ` It is ${JSON.stringify(screen.cursor)}.`) }
}

async function toExitWith(
  this: MatcherState,
  session: Session,
  status: number | Signal,
  options: Patience = {},
): Promise<Verdict> {
  if (typeof status === "number" ? !Number.isInteger(status) : !Object.hasOwn(signalNumbers, status))
    throw mistake("status", 'must be an exit code, or a signal such as "SIGINT"')
  const { info } = await waitOn(session, { until: "exit" }, options)
  const shown = await session.styledScreen().then(framed, () => "")
  const wish = `the program to exit with ${this.isNot ? "anything but " : ""}${status}`
  const pass = isFinished(info) ? (info.signal ?? info.exitCode) === status : this.isNot
  return { pass, message: () => `Expected ${wish}, but ${ending(info)}. ${shown}` }
}

/** Which snapshots this run may write: `all` under `-u`, `none` in CI. Before vitest 4, only a private field tells. */
const mayWrite = ({ snapshotState = {} }: MatcherState): unknown =>
  Reflect.get(snapshotState, "snapshotUpdateState") ?? Reflect.get(snapshotState, "_updateSnapshot")

async function toMatchScreen(
  this: MatcherState,
  session: Session,
  name: string,
  options: ScreenOptions = {},
): Promise<Verdict> {
  const { styles = false, mask = [], timeoutMs, ...others } = options
  for (const other of Object.keys(others))
    throw mistake(other, "is not an option. There are styles, mask and timeoutMs")
  if (this.isNot) throw mistake("not", "cannot be used with toMatchScreen. Use not.toShow")
  const path = pathOfScreen(this.testPath ?? "", name)
  const masks = [mask].flat().map((sought) => patternOf("mask", sought))
  const render = (screen: StyledScreen): string => {
    const masked = masks.reduce((text, pattern) => text.masked(pattern), StyledText.of(screen))
    return styles ? masked.marked : masked.text
  }

  const writes = mayWrite(this)
  const expected = writes === "all" ? undefined : await readScreen(path)
  const file = relative(process.cwd(), path)
  if (expected === undefined) {
    if (writes === "none") throw new Error(`${file} is missing. Run vitest -u, look at the file, and commit it.`)
    // With no screen to wait for, the one to keep is that of a program at rest.
    const { reason } = await waitOn(session, { until: "input" }, { timeoutMs })
    const screen = await session.styledScreen()
    if (reason !== "timeout") await writeScreen(path, render(screen))
    const message = () => `${file} was not written: time ran out, and the program was still at work. ${framed(screen)}`
    return { pass: reason !== "timeout", message }
  }
  const { pass, screen, failure } = await watch(session, false, { timeoutMs }, (screen) => render(screen) === expected)
  const message = () => failure(`the screen to equal ${file}`, " If the change is right, run vitest -u.")
  return { pass, message, actual: render(screen), expected }
}

export const matchers = { toShow, toHaveCursor, toExitWith, toMatchScreen }
