// How the commands and the tools spell the options of a wait, and what they make of them.
import type { ScreenCondition, WaitOptions } from "../dialogue/WaitOptions.js"
import { limits } from "../limits.js"
import { replyLimits } from "./limits.js"

/** An option of a wait, or of its condition on the screen. */
type Option = Exclude<keyof WaitOptions, "screen"> | `screen.${keyof ScreenCondition}`

/** One option, as a command's flag and as a tool's argument. */
export interface Spelling {
  /** A text that is not empty, a switch, a port, a file that stands for when it last changed, one of some words, or a time, which a flag takes in seconds. */
  readonly takes: "text" | "switch" | "port" | "file" | ReadonlyArray<string> | { readonly leastMs: number }
  /** It says what to wait for, so a call that has it waits. */
  readonly isCondition?: true
  /** `value` stands for what the flag takes, in its help. */
  readonly flag: { readonly name: string; readonly value?: string; readonly help: string }
  readonly argument: { readonly name: string; readonly help: string }
}

export const spellings = {
  until: {
    takes: ["input", "idle", "exit"],
    isCondition: true,
    flag: { name: "until", value: "WHAT", help: "input: the program asks for more. idle: it is silent. exit: it ends" },
    argument: { name: "until", help: "Wait until the program has done its work and wants input, is silent, or exits" },
  },
  pattern: {
    takes: "text",
    isCondition: true,
    flag: {
      name: "pattern",
      value: "P",
      help: "Until a new line matches, as for grep -E. What you typed does not count",
    },
    argument: {
      name: "untilPattern",
      help: "Wait until new output matches this regex (grep -E). Your echo does not count",
    },
  },
  "screen.pattern": {
    takes: "text",
    isCondition: true,
    flag: { name: "screen", value: "P", help: "Until a row of the screen has matched for 0.5 s; prints the screen" },
    argument: {
      name: "untilScreen",
      help: "Wait until a row of the screen matches this regex now",
    },
  },
  "screen.absent": {
    takes: "switch",
    flag: { name: "absent", help: "With --screen: until no row matches, as when a spinner has gone" },
    argument: { name: "absent", help: "With untilScreen: until no row matches" },
  },
  port: {
    takes: "port",
    isCondition: true,
    flag: { name: "port", value: "N|any", help: "Until the port takes connections. any: one that the program opens" },
    argument: {
      name: "untilPort",
      help: 'Wait until this TCP port, such as "3000", takes connections, or "any" that the program opens',
    },
  },
  since: {
    takes: "file",
    flag: {
      name: "since",
      value: "FILE",
      help: "Count only what was printed after FILE last changed, as a watcher's verdict",
    },
    argument: {
      name: "since",
      help: "A file you edited: only output after its last change counts. Use it for a watcher",
    },
  },
  ignoreCase: {
    takes: "switch",
    flag: { name: "ignore-case", help: "For --pattern, --screen and --filter" },
    argument: { name: "ignoreCase", help: "For untilPattern, untilScreen and filter" },
  },
  idleMs: {
    takes: { leastMs: 1 },
    isCondition: true,
    flag: {
      name: "idle",
      value: "SECONDS",
      help: "The silence that counts as idle (default 0.5). With no --until, waits for it",
    },
    argument: { name: "idleMs", help: "The silence that counts as idle, default 500. With no until, waits for it" },
  },
  timeoutMs: {
    takes: { leastMs: 0 },
    flag: {
      name: "timeout",
      value: "SECONDS",
      help: "Give up after this long (default 30). The program keeps running",
    },
    argument: { name: "waitMs", help: "Gives up waiting, default 30000. The program keeps running" },
  },
  filter: {
    takes: "text",
    flag: { name: "filter", value: "P", help: "Print only the new lines that match, with their numbers" },
    argument: { name: "filter", help: "After the wait, show only lines that match this regex" },
  },
} as const satisfies Partial<Record<Option, Spelling>>

type Spelled = keyof typeof spellings

/** Why the commands and the tools lack each of the other options. */
export const unspelled: Readonly<Record<Exclude<Option, Spelled>, string>> = {
  text: "A pattern can say the same",
  "screen.text": "A pattern can say the same",
  "screen.test": "It is a function",
  "screen.forMs": "One time suits every watcher that we know",
  command: "It follows from the other conditions",
  from: "Each door keeps its reader's place",
  as: "Each door keeps its reader's place",
  provisional: "Each door keeps its reader's place",
  unseen: "A reply always has all that its reader has not seen",
  maxLength: "A reply has limits of its own",
  errors: "A reply has limits of its own",
}

/** What a caller gave for each option, checked against its spelling's `takes`, with times in milliseconds. */
export type Asked = Partial<Record<Spelled, string | number | boolean | undefined>>

export const spelledOptions = Object.entries(spellings) as ReadonlyArray<readonly [Spelled, Spelling]>

export const hasCondition = (asked: Asked): boolean =>
  spelledOptions.some(([option, { isCondition }]) => isCondition && asked[option] !== undefined)

/** The wait that a caller of the commands or the tools means. With no condition, it is until `byDefault`. */
export const waitFor = (asked: Asked, byDefault: "input" | "exit", { isWhole = false } = {}): WaitOptions => {
  const { "screen.pattern": row, "screen.absent": absent, ...given } = asked
  const { pattern, port, since, idleMs, until: named } = given as WaitOptions
  const until =
    named ??
    (idleMs !== undefined ? "idle" : hasCondition(asked) ? undefined : since === undefined ? byDefault : "input")
  const screen = { pattern: row, absent, forMs: replyLimits.screenMs } as ScreenCondition
  return {
    ...(given as WaitOptions),
    until,
    screen: row === undefined ? undefined : screen,
    // A shell outlives its commands, so what was waited for may never come once its prompt is back.
    command: until === "exit" ? "ends" : (pattern ?? row ?? port) === undefined ? undefined : "fails",
    unseen: true,
    // A shortened reply shows only the first and last lines. This length holds all of those, unless they are very long.
    maxLength: isWhole ? limits.pageText : 4 * replyLimits.lastLines * replyLimits.line,
    errors: isWhole ? undefined : replyLimits.errorLines,
  }
}

/** What is wrong with options that are each right by themselves, in one door's spelling. */
export const clashIn = (asked: Asked, door: "flag" | "argument"): string | undefined => {
  const spell = (option: Spelled): string => `${door === "flag" ? "--" : ""}${spellings[option][door].name}`
  return asked["screen.absent"] && asked["screen.pattern"] === undefined
    ? `${spell("screen.absent")} goes with ${spell("screen.pattern")}: a line that was printed stays printed.`
    : undefined
}
