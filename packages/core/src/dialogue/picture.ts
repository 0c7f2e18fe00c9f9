// Reads the screen as a person would, for the verdict.
import type { Screen } from "../screen/Screen.js"
import * as cues from "./cues.js"
import type { Picture } from "./verdict.js"

/** The text of the screen that is showing: rows on the alternate one, lines on the normal one. */
export interface Glance {
  readonly isAlternate: boolean
  /** The number of `lines[0]`, so that two glances can be compared after scrolling. */
  readonly first: number
  readonly lines: ReadonlyArray<string>
  /** The index in `lines` of the cursor's. */
  readonly at: number
  readonly beforeCursor: string
  readonly afterCursor: string
  readonly rows: number
}

/** What was typed, and what the screen showed just before. */
export interface Moment {
  readonly glance: Glance
  /** The prompt that the cursor's line began with, if any. */
  readonly prompt: string | undefined
  /** The lines that Enter ended. */
  readonly lines: ReadonlyArray<string>
  /** It is something that a program acts on, so text from before it asks nothing any more. */
  readonly isCommand: boolean
}

/** A prompt library's frame, or a progress display, is rarely taller. */
const frameLines = 30

/** tmux draws this between panes. */
const paneBorder = "│"

export const glanceAt = (screen: Screen): Glance => {
  const { rows } = screen.size
  if (!screen.modes.alternateScreen) {
    const { settled, lines, cursor, unfinished } = screen.lines()
    const [beforeCursor, afterCursor] = [unfinished.slice(0, cursor.column), unfinished.slice(cursor.column)]
    return { isAlternate: false, first: settled, lines, at: cursor.line - settled, beforeCursor, afterCursor, rows }
  }
  const { text, cursor } = screen.view()
  const lines = text === "" ? [] : text.split("\n")
  const before = screen.rowBeforeCursor()
  const afterCursor = (lines[cursor.row] ?? "").slice(before.length).split(paneBorder)[0] ?? ""
  return {
    isAlternate: true,
    first: 0,
    lines,
    at: cursor.row,
    beforeCursor: before.split(paneBorder).at(-1) ?? "",
    afterCursor,
    rows,
  }
}

/** On the alternate screen, a line of a file or a form can end as a prompt does, so only the plainest count. */
export const promptIn = ({ isAlternate, beforeCursor, afterCursor }: Glance): string | undefined => {
  const looksRight = isAlternate
    ? afterCursor.trim() === "" && (cues.isCommandPrompt(beforeCursor) || /^[>❯] $/.test(beforeCursor))
    : cues.isPrompt(beforeCursor)
  return looksRight ? beforeCursor : undefined
}

/** Whether the cursor still stands where Enter was typed, after some or all of the text before it. */
export const showsOnlyEcho = (now: Glance, { glance: then, lines: [typed = ""] }: Moment): boolean =>
  now.isAlternate === then.isAlternate &&
  now.first + now.at === then.first + then.at &&
  now.beforeCursor.length > then.beforeCursor.length &&
  (then.beforeCursor + typed).startsWith(now.beforeCursor)

/** Lines typed ahead of a shell with no line editor are echoed at once, and it prompts for each that it then reads. */
export const hasLinesAhead = (now: Glance, { glance: then, prompt, lines: typed }: Moment): boolean => {
  const from = then.first + then.at + 1 - now.first
  if (typed.length < 2 || prompt === undefined || now.isAlternate || from < 0 || !now.beforeCursor.endsWith(prompt))
    return false
  const since = [...now.lines.slice(from, now.at), now.beforeCursor]
  const prompts = since.reduce(
    (count, line) =>
      count +
      `${line} `.split(prompt).length -
      1 +
      (/^(?:> |\.\.\. )+/.exec(line)?.[0].match(/ /g)?.length ?? 0) * Number(!line.startsWith(prompt)),
    0,
  )
  return prompts < typed.length
}

/** A full-screen program would have drawn at or below the cursor. The last row may be tmux's status line. */
const isEmptyPane = ({ isAlternate, lines, at, rows, beforeCursor, afterCursor }: Glance): boolean =>
  isAlternate && beforeCursor + afterCursor === "" && lines.slice(at + 1, rows - 1).every((line) => line === "")

/** A shell inside tmux whose command has not ended, or an editor whose cursor is still on its `:` line. */
const isInCommand = (now: Glance, { glance: then, prompt, lines: typed }: Moment): boolean => {
  const [command] = typed.slice(-1)
  if (command === undefined || !then.isAlternate) return false
  // vim runs `:!` on the normal screen.
  if (command.startsWith(":") && prompt === undefined)
    return now.isAlternate
      ? now.at >= now.rows - 2 && now.at !== then.at
      : command.includes("!") && now.beforeCursor === ""
  if (prompt === undefined || !now.isAlternate) return false
  // A full-screen program would have wiped the command.
  const echo = (prompt + command).slice(0, 60).trimEnd()
  return now.lines.slice(0, now.at + 1).some((line) => line.includes(echo)) || isEmptyPane(now)
}

export const readPicture = (screen: Screen, now: Glance, moment: Moment | undefined): Picture => {
  const { isAlternate, lines, at, beforeCursor } = now
  const { cursorVisible, frameOpen, bracketedPaste } = screen.modes
  const then = moment?.glance.isAlternate === isAlternate ? moment.glance : undefined
  const isNew = (index: number): boolean => then?.lines[now.first + index - then.first] !== lines[index]
  // The line on which a command was typed holds its echo, and a question that has had its answer.
  const isCurrent = (index: number): boolean =>
    !moment?.isCommand ||
    (isNew(index) &&
      (isAlternate || !cursorVisible || then === undefined || now.first + index !== then.first + then.at))
  const top = isAlternate ? 0 : Math.max(0, at - frameLines)
  const current = lines.filter((line, index) => index >= top && line !== "" && isCurrent(index))
  const last = lines.slice(0, at + 1).findLastIndex((line) => line !== "")
  const lastLine = last >= 0 && at - last <= 2 && isCurrent(last) ? (lines[last] ?? "") : ""

  const isFrame = !isAlternate && !cursorVisible
  const asks = (): boolean => {
    if (isFrame && current.some(cues.isOpenQuestion)) return true
    if (beforeCursor === "") return !isAlternate && cues.isQuestion(lastLine)
    if (isAlternate) return now.afterCursor.trim() === "" && cues.isPrompt(beforeCursor)
    // A line editor that has taken an unfinished command indents its next line.
    if (beforeCursor.trim() === "") return bracketedPaste
    return cues.isPrompt(beforeCursor) || (cursorVisible && cues.isOpenQuestion(beforeCursor))
  }
  const prompt = moment?.prompt
  const isSamePrompt =
    prompt !== undefined && (moment?.isCommand ? beforeCursor === prompt : beforeCursor.startsWith(prompt))
  const isStillTyping =
    moment?.isCommand === false &&
    !isAlternate &&
    beforeCursor !== "" &&
    (bracketedPaste || cues.isPrompt(then?.beforeCursor ?? ""))

  const looksBusy = (): boolean => {
    if (isAlternate) {
      const changed = lines.filter((line, index) => line !== "" && isNew(index))
      const isSparse = lines.filter((line) => line !== "").length <= 3
      return changed.some(
        (line) => cues.hasSpinner(line) || /^\W*\d+%\W*$/.test(line) || (isSparse && cues.showsProgress(line)),
      )
    }
    const near = [...lines.slice(Math.max(0, at - 6), at + 4).filter((line) => current.includes(line))]
    if (!cursorVisible || bracketedPaste) if (near.some((line) => cues.hasSpinner(line))) return true
    if (isFrame)
      return (
        !current.some((line) => cues.isOpenQuestion(line) || cues.isQuestion(line)) && near.some(cues.showsProgress)
      )
    return (
      !isSamePrompt &&
      (cues.hasSpinner(beforeCursor) ||
        (cues.showsProgress(beforeCursor) && !cues.isPrompt(beforeCursor) && !isStillTyping))
    )
  }

  // Low on the screen, an editor's cursor may well have only blank lines below it.
  const isShellStarting = cursorVisible && at < now.rows / 2 && isEmptyPane(now) && moment?.isCommand !== false

  return {
    isAlternate,
    isBlank: lines.length === 0,
    isFrameOpen: frameOpen,
    isCursorHidden: !cursorVisible && (lines[at] || lines[at - 1] || "") !== "",
    isDrawnAround: lines.length > at + 1,
    beforeCursor: isSamePrompt
      ? "same prompt"
      : isStillTyping || asks()
        ? "question"
        : beforeCursor === ""
          ? "nothing"
          : "text",
    looksBusy: looksBusy(),
    isInCommand: isShellStarting || (moment !== undefined && isInCommand(now, moment)),
    hasClosed: moment?.glance.isAlternate === true && !isAlternate,
  }
}
