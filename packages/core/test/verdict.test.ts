import { expect, it } from "vitest"
import * as cues from "../src/dialogue/cues.js"
import { judge } from "../src/dialogue/verdict.js"

const loop = {
  isAlone: false,
  isRunning: false,
  hasTimer: true,
  hearsOthers: false,
  timeoutMs: 8_000,
  isSameProcess: true,
  children: "none",
}
const relay = { ...loop, hasTimer: false, timeoutMs: undefined, hearsOthers: true }
const direct = { ...loop, isAlone: true, hasTimer: false, timeoutMs: undefined }
const closed = { ...loop, hasTimer: false, timeoutMs: undefined, isSameProcess: false }

const enter = {
  endsWith: "enter",
  ageMs: 50,
  isAnswered: true,
  echoMs: 100,
  atPrompt: "seen",
  isEditorBack: false,
  hasLinesAhead: false,
}
const key = { ...enter, endsWith: "key", atPrompt: undefined }
const blankLine = {
  isAlternate: false,
  isBlank: false,
  isFrameOpen: false,
  isCursorHidden: false,
  isDrawnAround: false,
  beforeCursor: "nothing",
  looksBusy: false,
  isInCommand: false,
  hasClosed: false,
}

const says = (witness, typed, picture, more = {}) =>
  judge({
    witness,
    typed,
    picture: picture && { ...blankLine, ...picture },
    isAtMarkedPrompt: false,
    isLineMode: false,
    ...more,
  })

it.each([
  ["nobody reads, though a prompt shows", "no reader", enter, { beforeCursor: "same prompt" }, "working"],
  ["one thread reads the terminal alone", direct, enter, { looksBusy: true }, "waiting"],
  ["`read -t` leaves an empty line", { ...direct, timeoutMs: 1_000, hasTimer: true }, enter, {}, "working"],
  [
    "an editor times an Escape",
    { ...direct, timeoutMs: 1_000 },
    { ...key, endsWith: "escape" },
    { isAlternate: true },
    "working",
  ],
  ["a REPL awaits", loop, enter, {}, "working"],
  ["its prompt is back", loop, enter, { beforeCursor: "same prompt" }, "waiting"],
  ["Enter has not yet been echoed", relay, { ...enter, isAnswered: false }, { beforeCursor: "same prompt" }, "working"],
  [
    "a far line editor is back, with any prompt",
    relay,
    { ...enter, isEditorBack: true },
    { beforeCursor: "text" },
    "waiting",
  ],
  [
    "a far shell prompts between lines typed ahead",
    relay,
    { ...enter, hasLinesAhead: true },
    { beforeCursor: "same prompt" },
    "working",
  ],
  ["a far command prints half a line", relay, enter, { beforeCursor: "text" }, "unknown"],
  ["a far command asks", relay, enter, { beforeCursor: "question" }, "waiting"],
  ["a thread runs", { ...loop, isRunning: true }, key, { isAlternate: true }, "working"],
  ["an editor has started a child", { ...loop, children: "new" }, enter, { isAlternate: true }, "working"],
  ["an editor has drawn nothing yet", loop, undefined, { isAlternate: true, isBlank: true }, "working"],
  ["a frame is half drawn", loop, key, { isAlternate: true, isFrameOpen: true }, "working"],
  ["a spinner turns", loop, enter, { isCursorHidden: true, looksBusy: true }, "working"],
  ["a prompt library has drawn", loop, enter, { isCursorHidden: true }, "waiting"],
  ["a key draws nothing", loop, { ...key, isAnswered: false }, { isCursorHidden: true }, "waiting"],
  [
    "a watcher has not yet acted on `q`",
    relay,
    { ...key, endsWith: "quit", isAnswered: false },
    { beforeCursor: "question" },
    "working",
  ],
  ["a dialog has closed, and its script goes on", "unknown", key, { hasClosed: true }, "working"],
  ["a shell inside tmux runs a command", "unknown", enter, { isAlternate: true, isInCommand: true }, "working"],
  ["nothing but input can wake a new reader", closed, enter, {}, "waiting"],
  ["the screen is off, and a timer is set", loop, enter, undefined, "unknown"],
  ["there is no witness, and no sign", "unknown", key, { beforeCursor: "text" }, "unknown"],
])("when %s", (_, witness, typed, picture, verdict) => expect(says(witness, typed, picture).says).toBe(verdict))

it("believes a shell's marks with no witness", () =>
  expect(says("unknown", enter, { beforeCursor: "text" }, { isAtMarkedPrompt: true }).says).toBe("waiting"))

it("gives up after 3 s on work that only the screen shows, and never while nobody reads", () =>
  expect([says(relay, enter, {}).idleMs, says("no reader", enter, {}).idleMs]).toEqual([3_000, Infinity]))

it("takes a hidden cursor for a question only in raw mode", () =>
  expect(says("unknown", enter, { isCursorHidden: true }, { isLineMode: true }).says).not.toBe("waiting"))

it("gives a command that has just drawn a frame a whole second to draw the next, with no witness", () => {
  expect(says("unknown", enter, { isCursorHidden: true }).quietMs).toBeGreaterThan(1_000)
  expect(says("unknown", key, { isCursorHidden: true }).quietMs).toBeLessThan(200)
})

const prompts = [
  "$ ",
  "me@box:~/testing$ ",
  "vm% ",
  ">>> ",
  "... ",
  "(gdb) ",
  "In [3]: ",
  "db=# ",
  "C:\\>",
  "Password:",
  "Overwrite? [y/N] ",
  "Installing 3 packages, continue (Y/n) ",
  "package name: (app) ",
  "Press ENTER or type command to continue",
  "--More--(12%)",
]
const others = [
  "Loading... ",
  "Downloading: ",
  "50% ",
  "Receiving objects:  45% (9/20) ",
  "done",
  "[#####     ] ",
  "[INFO] ",
  "Compiling a.c (3 MB) ",
  "",
]

it("tells prompts from other unfinished lines", () =>
  expect([...prompts, ...others].filter(cues.isPrompt)).toEqual(prompts))
