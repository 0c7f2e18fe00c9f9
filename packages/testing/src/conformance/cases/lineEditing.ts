import { toText } from "../../bytes.js"
import { behaviour, claim } from "../Case.js"
import { same } from "../expectations.js"
import * as step from "../steps/index.js"

export const lineEditing = behaviour("line editing", [
  claim("echoes a typed line once, and ends lines with CR LF", function* (trial) {
    const program = yield* trial.prepare([], [step.awaitEnter, step.say("one\ntwo\n")])
    yield* program.type("hello\r")
    yield* program.exit
    same("The output", toText(program.output.payload), "hello\r\none\r\ntwo\r\n")
  }),

  claim("erases the whole of a multi-byte character on Backspace", function* (trial) {
    const program = yield* trial.prepare([], [step.readLine])
    yield* program.type("café\x7fe €\x7f!\r")
    same("The line that the program read", yield* program.fact("line"), "cafe !")
  }),

  claim("ends one read on Ctrl-D, and takes more input after it", function* (trial) {
    const program = yield* trial.prepare([], [step.readLine, step.readLine])
    yield* program.type("\x04")
    yield* program.fact("end")
    yield* program.type("more\r")
    same("The line after the end of input", yield* program.fact("line"), "more")
  }),

  claim("keeps input that is written before the program reads, and invents none", function* (trial) {
    const program = yield* trial.start([step.sleep(100), step.readLine, step.readLine])
    yield* program.type("early\r")
    same("The first line", yield* program.fact("line"), "early")
    yield* program.type("late\r")
    same("The second line", yield* program.fact("line"), "late")
  }),
])
