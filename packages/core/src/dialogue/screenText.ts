// The screen's text around the cursor, and what it says of the last thing that was typed.
import type { Screen } from "../screen/Screen.js"
import * as cues from "./cues.js"

/** The text of the screen that is showing: rows on the alternate one, lines on the normal one. */
export interface ScreenText {
  readonly isAlternate: boolean
  /** The number of `lines[0]`, so that two glances can be compared after scrolling. */
  readonly first: number
  readonly lines: ReadonlyArray<string>
  /** The index in `lines` of the cursor's line. */
  readonly at: number
  readonly beforeCursor: string
  readonly afterCursor: string
  /** The screen's height. */
  readonly rows: number
}

/** What was typed, and what the screen showed just before. */
export interface Moment {
  readonly glance: ScreenText
  /** The prompt that the cursor's line began with, if any. */
  readonly prompt: string | undefined
  /** The lines that Enter ended. */
  readonly lines: ReadonlyArray<string>
  /** It is something that a program acts on, so text from before it asks nothing any more. */
  readonly isCommand: boolean
}

/** tmux draws this between panes. */
export const paneBorder = "│"

export const screenText = (screen: Screen): ScreenText => {
  const { rows } = screen.size
  if (!screen.modes.alternateScreen) {
    const { settled, lines, cursor, unfinished } = screen.lines()
    const [beforeCursor, afterCursor] = [unfinished.slice(0, cursor.column), unfinished.slice(cursor.column)]
    return { isAlternate: false, first: settled, lines, at: cursor.line - settled, beforeCursor, afterCursor, rows }
  }
  const { text, cursor } = screen.view()
  const lines = text === "" ? [] : text.split("\n")
  const before = screen.rowBeforeCursor()
  // Only the cursor's own pane counts.
  const beforeCursor = before.split(paneBorder).at(-1) ?? ""
  const afterCursor = (lines[cursor.row] ?? "").slice(before.length).split(paneBorder)[0] ?? ""
  return { isAlternate: true, first: 0, lines, at: cursor.row, beforeCursor, afterCursor, rows }
}

/** The number of the cursor's line. */
export const cursorLineOf = ({ first, at }: ScreenText): number => first + at

/** On the alternate screen, a line of a file or a form can end as a prompt does, so only the plainest count. */
export const promptIn = ({ isAlternate, beforeCursor, afterCursor }: ScreenText): string | undefined => {
  const looksRight = isAlternate
    ? afterCursor.trim() === "" && (cues.isCommandPrompt(beforeCursor) || /^[>❯] $/.test(beforeCursor))
    : cues.isPrompt(beforeCursor)
  return looksRight ? beforeCursor : undefined
}

/** Whether the cursor still stands where Enter was typed, after some or all of the text before it. */
export const showsOnlyEcho = (now: ScreenText, { glance: then, lines: [typed = ""] }: Moment): boolean =>
  now.isAlternate === then.isAlternate &&
  cursorLineOf(now) === cursorLineOf(then) &&
  now.beforeCursor.length > then.beforeCursor.length &&
  (then.beforeCursor + typed).startsWith(now.beforeCursor)

/** How often a line shows a prompt, or starts with one that asks for the rest of a command: `> ` or `... `. */
const promptsIn = (line: string, prompt: string): number => {
  // A line has lost its last blank, which is often the prompt's.
  const main = `${line} `.split(prompt).length - 1
  const continuations = line.startsWith(prompt) ? 0 : (line.match(/> |\.\.\. /gy)?.length ?? 0)
  return main + continuations
}

/**
 * Whether a shell has yet to read some of the lines that were typed. Without a line editor they are all echoed at
 * once, and it prompts again after each one that it reads.
 */
export const hasLinesAhead = (now: ScreenText, { glance: then, prompt, lines: typed }: Moment): boolean => {
  if (typed.length < 2 || prompt === undefined || now.isAlternate || !now.beforeCursor.endsWith(prompt)) return false
  const from = cursorLineOf(then) + 1 - now.first
  if (from < 0) return false
  const since = [...now.lines.slice(from, now.at), now.beforeCursor]
  return since.reduce((count, line) => count + promptsIn(line, prompt), 0) < typed.length
}
