// Asks Node's REPL a question, with Effect. To change the backend, change the driver's layer.
import * as Effect from "effect/Effect"
import { Sessions } from "ptyard/core"
import { NodePtyDriver } from "ptyard/driver-node-pty"

const program = Effect.gen(function* () {
  const sessions = yield* Sessions.forOwner("alice")
  const repl = yield* sessions.spawn({ command: "node" })
  yield* repl.wait({ until: "input" })
  const { text } = yield* repl.send({ text: "6 * 7\n" })
  console.log(text)
})

await program.pipe(Effect.provide(Sessions.layer()), Effect.provide(NodePtyDriver.layer), Effect.runPromise)
