import type { Voice } from "@ptyard/core/internal"
import { defuseLines } from "./text.js"

/** The attributes `reason` and `hidden_input` are enough for a model, whose tools describe the next step. */
export const toolVoice: Voice = {
  guard: defuseLines,
  readOn: (line) => `pty_read with offset=${line - 1} or a pattern`,
  searchOn: "pty_read with a pattern",
  readUncut: 'pty_read with view="raw"',
  waitOn: undefined,
  since: "since=FILE",
  giveSecret: undefined,
  enter: (line) => `pty_write lines=${JSON.stringify([line])}`,
  press: (key) => `pty_write keys=${JSON.stringify([key])}`,
  run: "pty_write with run",
  waitForEnd: "pty_wait",
  look: 'pty_read with view="screen"',
  typeAnyway: "pty_write with text",
}
