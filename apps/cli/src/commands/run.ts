import { limits } from "@ptyard/core"
import { statuses } from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import { CommandError, defineCommand } from "../Command.js"
import { driverLayer, driverOptions } from "../drivers.js"
import type { Step } from "../run/dialogue.js"
import { formats } from "../run/print.js"
import { runProgram } from "../run/runProgram.js"
import { choice, decimal, integer } from "../values.js"

export const command = defineCommand({
  usage: "run [options] -- COMMAND [ARG…]",
  description: `Runs a program in a terminal and, if asked, holds a dialogue with it. With no dialogue, stdin is passed on.

Exits with the program's status, or 128+n for signal n; 124 if it timed out; 125 for ptyard's own error, or if
the program ended before an --expect matched; 126 if it is not executable; 127 if it was not found.`,
  example: String.raw`ptyard run --format text --expect '^> $' --send '6*7\r' --expect '^42$' --send '.exit\r' -- node`,
  operands: "command",
  failureStatus: statuses.ownError,
  options: {
    expect: { value: "PATTERN", repeatable: true, help: "Wait for a line that matches, as for grep -E. Repeatable" },
    send: {
      value: "DATA",
      repeatable: true,
      help: "Type this, with \\r, \\n, \\t, \\\\, \\xNN and \\uNNNN decoded. Repeatable",
    },
    format: {
      value: "FORMAT",
      help: "raw: the bytes as they come (default). text: clean lines. screen: the last screen",
    },
    cols: { value: "N", help: "The width (default your terminal's, else 80)" },
    rows: { value: "N", help: "The height (default your terminal's, else 24)" },
    cwd: { value: "DIR", help: "The program's directory" },
    timeout: { value: "SECONDS", help: "End the program after this many whole seconds" },
    record: { value: "FILE", help: "Record the output as asciicast v2" },
    screenshot: { value: "FILE", help: "Save the last screen as a picture: a .png or an .svg file" },
    ...driverOptions,
  },
  run: ({ values, operands: [command, ...args], sequence }) =>
    Effect.gen(function* () {
      if (command === undefined)
        return yield* new CommandError({ message: "Name a program to run, as in: ptyard run -- node" })
      const program = {
        command,
        args,
        cwd: values.cwd,
        record: values.record,
        screenshot: values.screenshot,
        format: yield* choice("format", values.format, formats),
        cols: yield* integer("cols", values.cols, 1, limits.size),
        rows: yield* integer("rows", values.rows, 1, limits.size),
        timeoutSeconds: yield* decimal("timeout", values.timeout, 1, limits.timeoutSeconds),
        dialogue: sequence.flatMap(
          ({ name, value }): Array<Step> =>
            name === "expect" ? [{ expect: value }] : name === "send" ? [{ send: value }] : [],
        ),
      }
      return yield* Effect.provide(Effect.scoped(runProgram(program)), driverLayer(values))
    }),
})
