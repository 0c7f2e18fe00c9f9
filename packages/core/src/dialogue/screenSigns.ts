// The structure of what the screen shows, beside what it showed before the last write.
import type { Modes } from "../screen/Emulator.js"
import * as cues from "./cues.js"
import { cursorLineOf, type ScreenText } from "./screenText.js"
import type { Write } from "./Write.js"

/** A `form` is a prompt library's open question. `unfinished` is any other text, or a line that ends with a colon. */
type AtCursor = "same prompt" | "line editor" | "form" | "question" | "unfinished" | "nothing"

export interface ScreenSigns {
  /** A `frame` is a few lines of the normal screen that a program redraws, as prompt libraries and Ink do. */
  readonly layout: "alternate" | "frame" | "lines"
  readonly atCursor: AtCursor
  readonly isBlank: boolean
  /** The cursor still stands where Enter was typed, after some or all of the text before it. */
  readonly showsOnlyEcho: boolean
  /** Several lines were typed at a shell with no line editor, which has prompted fewer times than that. */
  readonly hasLinesAhead: boolean
  readonly showsProgress: boolean
  /** A shell inside tmux, or an editor's `:` line, has taken a command and shows nothing after its output. */
  readonly isInCommand: boolean
  /** The one sign that depends on words. */
  readonly soundsLikeWork: boolean
}

/** How the cursor's line was drawn. */
export interface Drawing extends Modes {
  /** Bracketed paste has gone on since the last command. Most line editors ask for it as they prompt. */
  readonly isPasteNew: boolean
  /** The last letter of a sequence that placed the cursor after the text was drawn, as only a line editor bothers to. */
  readonly placedBy: string | undefined
}

/** How far from the cursor to look, in lines: for a frame's top, for progress, and for a question. */
const reach = { frame: 30, above: 6, below: 3, question: 2 }

/** On an alternate screen with more lines than this, a line such as "Loading…" is likely a file's. */
const sparseLines = 3

/** A command's echo is known by this much of its start, since a longer one may wrap. */
const echoLength = 60

/** A full-screen program would have drawn at or below the cursor. The last row may be tmux's status line. */
const isEmptyPane = ({ isAlternate, lines, at, rows, beforeCursor, afterCursor }: ScreenText): boolean =>
  isAlternate && beforeCursor + afterCursor === "" && !lines.slice(at + 1, rows - 1).some(Boolean)

/** The command that was typed at an editor's `:` line, if one was. */
const editorCommand = (write: Write | undefined): string | undefined =>
  write?.screen?.isAlternate && write.prompt === undefined ? write.lines.at(-1)?.match(/^:.*/)?.[0] : undefined

const isInCommand = (now: ScreenText, write: Write | undefined): boolean => {
  const [typed, colonLine] = [write?.lines.at(-1), editorCommand(write)]
  if (colonLine !== undefined) {
    const isOnLine = now.isAlternate ? now.at >= now.rows - 2 && now.at !== write?.screen?.at : colonLine.includes("!")
    return isOnLine && colonLine.startsWith(now.beforeCursor)
  }
  if (typed === undefined || write?.prompt === undefined || !write.screen?.isAlternate || !now.isAlternate) return false
  // A full-screen program would have wiped the command.
  const echo = (write.prompt + typed).slice(0, echoLength).trimEnd()
  return now.lines.slice(0, now.at + 1).some((line) => line.includes(echo)) || isEmptyPane(now)
}

/** How often a line shows a prompt, or starts with one that asks for the rest of a command: `> ` or `... `. */
const promptsIn = (line: string, prompt: string): number =>
  // A line has lost its last blank, which is often the prompt's.
  `${line} `.split(prompt).length - 1 + (line.startsWith(prompt) ? 0 : (line.match(/> |\.\.\. /gy)?.length ?? 0))

/** With no line editor, typed lines are all echoed at once, and the shell prompts after each one that it reads. */
const hasLinesAhead = (
  now: ScreenText,
  then: ScreenText,
  { prompt, lines, isPaste, hasEditorLeft }: Write,
): boolean => {
  const from = cursorLineOf(then) + 1 - now.first
  if (lines.length < 2 || isPaste || hasEditorLeft || from < 0 || now.isAlternate) return false
  if (prompt === undefined || !now.beforeCursor.endsWith(prompt)) return false
  const since = [...now.lines.slice(from, now.at), now.beforeCursor]
  return since.reduce((count, line) => count + promptsIn(line, prompt), 0) < lines.length
}

const showsOnlyEcho = (now: ScreenText, then: ScreenText, { lines: [typed] }: Write): boolean =>
  cursorLineOf(now) === cursorLineOf(then) &&
  now.beforeCursor.length > then.beforeCursor.length &&
  typed !== undefined &&
  (then.beforeCursor + typed).startsWith(now.beforeCursor)

/** The screen's lines, with those left empty that were drawn for an earlier step. */
const currentLines = (now: ScreenText, then: ScreenText | undefined, hasEcho: boolean): ReadonlyArray<string> =>
  now.lines.map((line, index) => {
    if (then === undefined) return line
    const number = now.first + index
    return (hasEcho && number === cursorLineOf(then)) || then.lines[number - then.first] === line ? "" : line
  })

const isSamePrompt = (
  { isAlternate, beforeCursor }: ScreenText,
  drawing: Drawing,
  write: Write | undefined,
): boolean => {
  if (write?.prompt !== undefined)
    return write.isCommand ? beforeCursor === write.prompt : beforeCursor.startsWith(write.prompt)
  // bc's line editor has an empty prompt, so only bracketed paste shows that it has let go and come back.
  const isEditorBack = write?.hasEditorLeft === true && drawing.isPasteNew && drawing.cursorVisible && !isAlternate
  return isEditorBack && beforeCursor === "" && write.screen?.beforeCursor === "" && !write.screen.isAlternate
}

/** `frame` is the current lines that a hidden cursor's frame may span, and `last` the last one at or just above it. */
const atCursorOf = (now: ScreenText, drawing: Drawing, frame: ReadonlyArray<string>, last: string): AtCursor => {
  const { isAlternate, beforeCursor, afterCursor } = now
  const isAtEnd = afterCursor.trim() === ""
  if (isAlternate) return isAtEnd && cues.isPrompt(beforeCursor) ? "question" : "nothing"
  const isEdited = (drawing.placedBy && isAtEnd) || (drawing.isPasteNew && !cues.hasEllipsis(beforeCursor))
  if (beforeCursor !== "" && drawing.cursorVisible && isEdited) return "line editor"
  if ((drawing.cursorVisible ? [beforeCursor] : frame).some(cues.isOpenQuestion)) return "form"
  if (beforeCursor === "" ? cues.isQuestion(last) : cues.isPrompt(beforeCursor)) return "question"
  return beforeCursor !== "" || cues.endsWithColon(last) ? "unfinished" : "nothing"
}

export const screenSigns = (now: ScreenText, drawing: Drawing, write: Write | undefined): ScreenSigns => {
  const { isAlternate, lines, at, rows, beforeCursor } = now
  const { cursorVisible, bracketedPaste } = drawing
  const then = write?.screen?.isAlternate === isAlternate ? write.screen : undefined
  const current = currentLines(now, isAlternate || write?.isCommand ? then : undefined, !isAlternate && cursorVisible)
  const around = (above: number, below: number) => current.slice(Math.max(0, at - above), at + below + 1)
  const last = around(reach.question, 0).findLast(Boolean) ?? ""
  const atCursor = isSamePrompt(now, drawing, write)
    ? "same prompt"
    : atCursorOf(now, drawing, around(reach.frame, rows), last)
  // vim after `:!`, and top in its help, show the cursor only to ask for a key.
  const asksForKey = beforeCursor !== "" && (editorCommand(write) !== undefined || write?.wasCursorHidden)
  // A hidden cursor stands just below its frame, or is parked far below. One blank line is only the start of a report.
  const isBesideText = Boolean(lines[at] || lines[at - 1])
  const isParked = lines.some(Boolean) && !lines.slice(Math.max(0, at - reach.above)).some(Boolean)
  const isFrame = lines.length > at + 1 || (cursorVisible ? asksForKey : isBesideText || isParked)

  // Only a program that redraws several lines can show its work away from the cursor.
  const nearby = isAlternate ? current : !cursorVisible || bracketedPaste ? around(reach.above, reach.below) : []
  const isCrowded = isAlternate && lines.filter(Boolean).length > sparseLines
  const reports = isCrowded ? [] : [...(cursorVisible && !isAlternate ? [] : nearby), beforeCursor]
  const asks = (atCursor !== "unfinished" && atCursor !== "nothing") || reports.some(cues.isQuestion)
  const showsProgress =
    [...nearby, atCursor === "same prompt" ? "" : beforeCursor].some(cues.hasSpinner) ||
    (isAlternate && current.some(cues.isPercentage)) ||
    (!asks && (reports.some(cues.hasCount) || (isAlternate ? reports : [last]).some(cues.hasEllipsis)))

  // A new pane of tmux is empty until its shell prompts. Low on the screen, an editor's cursor may have as little below.
  const isShellStarting = cursorVisible && at < rows / 2 && isEmptyPane(now) && write?.isCommand !== false
  return {
    layout: isAlternate ? "alternate" : isFrame ? "frame" : "lines",
    atCursor,
    isBlank: lines.length === 0,
    showsOnlyEcho: write !== undefined && then !== undefined && showsOnlyEcho(now, then, write),
    hasLinesAhead: write !== undefined && then !== undefined && hasLinesAhead(now, then, write),
    showsProgress,
    isInCommand: isShellStarting || isInCommand(now, write),
    soundsLikeWork: reports.some(cues.soundsLikeWork),
  }
}
