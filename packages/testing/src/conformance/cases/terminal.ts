import { behaviour, claim } from "../Case.js"
import { same } from "../expectations.js"
import * as step from "../steps/index.js"

export const terminal = behaviour("controlling terminal", [
  claim("joins stdout, stderr and /dev/tty in order, and adds nothing of its own", function* (trial) {
    const program = yield* trial.run([step.say("out "), step.say("err ", "stderr"), step.say("tty", "/dev/tty")])
    same("The output", program.output.text, "out err tty")
  }),

  claim("ends the program with SIGINT on Ctrl-C", function* (trial) {
    const program = yield* trial.prepare([], [step.rest])
    yield* program.type("\x03")
    yield* program.diesOf("SIGINT")
  }),

  claim("sends SIGQUIT on Ctrl-backslash", function* (trial) {
    const program = yield* trial.prepare([step.trap("SIGQUIT", [step.exit(6)])], [step.listen])
    yield* program.type("\x1c")
    yield* program.exitsWith(6)
  }),

  claim("stops the foreground job on Ctrl-Z, and the shell goes on", function* (trial) {
    const program = yield* trial.start([step.foreground([step.identify("job"), step.rest]), step.readLine])
    const job = yield* program.identity("job")
    yield* program.type("\x1a")
    same("The job's status in the shell", yield* program.fact("status"), "148")
    same("The jobs that exist", yield* trial.running(job), [job])
    yield* program.type("back\r")
    same("The line that the shell read", yield* program.fact("line"), "back")
  }),

  claim("sends Ctrl-C to the foreground job, and not to the shell", function* (trial) {
    const job = [step.trap("SIGINT", [step.exit(3)]), step.mark("ready"), step.listen]
    const program = yield* trial.start([step.foreground(job), step.exit(4)])
    yield* program.fact("ready")
    yield* program.type("\x03")
    same("The job's status in the shell", yield* program.fact("status"), "3")
    yield* program.exitsWith(4)
  }),
])
