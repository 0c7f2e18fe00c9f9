// Steps that print, read, and set the terminal's modes.
import { shellQuote, type TerminalModes } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Encoding from "effect/Encoding"
import { joinBytes, toBytes } from "../../bytes.js"
import type { FakeProcess } from "../../fake/FakeProcess.js"
import { report, reportOutput, reportWord, toHex } from "./facts.js"
import { constant, define } from "./Step.js"

/** What `seq` prints. No stretch of it repeats, so bytes that are lost, doubled or swapped show. */
export const counting = (last: number): Uint8Array =>
  toBytes(Array.from({ length: last }, (_, index) => `${index + 1}\n`).join(""))

const eachRead = (process: FakeProcess, length: number, use: (bytes: Uint8Array) => Effect.Effect<unknown>) =>
  Effect.gen(function* () {
    for (let left = length; left > 0; ) {
      const bytes = yield* process.read(left)
      if (bytes.length === 0) return
      left -= bytes.length
      yield* use(bytes)
    }
  })

export const raw = constant("raw", {
  sh: () => "stty raw -echo",
  fake: ({ process }) => Effect.sync(() => process.makeRaw()),
})

export const setModes = define<[modes: TerminalModes]>("setModes", {
  sh: ({ echo, lineMode }) => `stty ${echo ? "" : "-"}echo ${lineMode ? "" : "-"}icanon`,
  fake: ({ process }, modes) =>
    Effect.sync(() => {
      process.modes = modes
    }),
})

export const say = define<[text: string, to?: "stderr" | "/dev/tty"]>("say", {
  sh: (text, to) => `printf %s ${shellQuote(text)} ${to === undefined ? "" : to === "stderr" ? ">&2" : `>${to}`}`,
  fake: ({ process }, text) => process.write(text),
})

export const emit = define<[bytes: ReadonlyArray<number>]>("emit", {
  sh: (bytes) => `printf '${bytes.map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("")}'`,
  fake: ({ process }, bytes) => process.write(Uint8Array.from(bytes)),
})

export const count = define<[last: number]>("count", {
  sh: (last) => `seq ${last}`,
  fake: ({ process }, last) => process.write(counting(last)),
})

export const zeros = define<[length: number]>("zeros", {
  sh: (length) => `head -c ${length} /dev/zero`,
  fake: ({ process }, length) => process.write(new Uint8Array(length)),
})

/** Prints for as long as the terminal takes it. */
export const chatter = constant("chatter", {
  sh: () => "while echo chatter; do :; done",
  fake: ({ process }) => Effect.forever(Effect.delay(process.write("chatter\n"), 1)),
})

/** Closes its three descriptors, as `nohup` does in effect. */
export const closeStreams = constant("closeStreams", {
  sh: () => "exec </dev/null >/dev/null 2>&1",
  fake: () => Effect.void,
})

/** Reads a line, and reports it as `line`, or marks `end` at the end of input. */
export const readLine = constant("readLine", {
  sh: () => `if IFS= read -r line; then ${reportWord("line", '"$line"')}; else ${reportWord("end", "''")}; fi`,
  fake: (shell) =>
    Effect.flatMap(shell.process.readLine, (line) => report(shell, line === undefined ? "end" : "line", line ?? "")),
})

/** Reads a line, and prints nothing. */
export const awaitEnter = constant("awaitEnter", {
  sh: () => "read -r line",
  fake: ({ process }) => process.readLine,
})

/** Reads a line in a child of the program. */
export const awaitEnterInChild = constant("awaitEnterInChild", {
  sh: () => "head -n 1 >/dev/null; :",
  fake: ({ process }) =>
    Effect.suspend(() => {
      const child = process.fork("group", (self) => Effect.asVoid(self.readLine))
      return process.until(() => !child.running)
    }),
})

/** Reads a line of any length in raw mode, and reports its `length`, the newline included. */
export const measureLine = constant("measureLine", {
  sh: () => reportOutput("length", "head -n 1 | wc -c"),
  fake: (shell) =>
    Effect.gen(function* () {
      for (let length = 0; ; ) {
        const bytes = yield* shell.process.read()
        if (bytes.includes(10)) return yield* report(shell, "length", length + bytes.indexOf(10) + 1)
        length += bytes.length
      }
    }),
})

/** Prints back as many bytes as it reads. */
export const copy = define<[length: number]>("copy", {
  sh: (length) => `head -c ${length}`,
  fake: ({ process }, length) => eachRead(process, length, (bytes) => process.write(bytes)),
})

/** Reads as many bytes, and reports them in `hex`. */
export const dump = define<[length: number]>("dump", {
  sh: (length) => reportOutput("hex", `head -c ${length} | ${toHex}`),
  fake: (shell, length) =>
    Effect.gen(function* () {
      const parts: Array<Uint8Array> = []
      yield* eachRead(shell.process, length, (bytes) => Effect.sync(() => parts.push(bytes)))
      yield* report(shell, "hex", Encoding.encodeHex(joinBytes(parts)))
    }),
})
