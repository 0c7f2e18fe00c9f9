import * as Effect from "effect/Effect"
import { defineCommand } from "../Command.js"
import { describe, diagnose } from "../diagnosis.js"
import { supervisorAddressOptions, supervisorOptions } from "../drivers.js"

export const command = defineCommand({
  usage: "doctor [options]",
  description:
    "Starts a program on each driver, and says which work here, what they can do, and how to mend the others.\n" +
    "Exits 1 if --driver auto would not work.",
  example: "ptyard doctor --json",
  options: { json: { help: "Print one JSON object" }, ...supervisorAddressOptions },
  run: ({ values }) =>
    Effect.gen(function* () {
      const diagnosis = yield* diagnose(yield* supervisorOptions(values))
      process.stdout.write(`${values.json ? JSON.stringify(diagnosis, null, 2) : describe(diagnosis)}\n`)
      return diagnosis.auto === null ? 1 : 0
    }),
})
