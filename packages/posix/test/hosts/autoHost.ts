// Reports which driver `auto` takes, what a program printed on it, and why node-pty was passed over.
import { PtyDriver, Sessions } from "@ptyard/core"
import { LocalDriver } from "@ptyard/embed"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"

const report = await Effect.gen(function* () {
  const session = yield* (yield* Sessions.forOwner("test")).spawn({ command: "stty", args: ["size"] })
  const { text } = yield* session.wait()
  const { reason, message } = yield* Effect.flip(Effect.scoped(Layer.build(LocalDriver.layer("node-pty"))))
  return { driver: (yield* PtyDriver).name, text: text.trim(), reason, message }
}).pipe(Effect.provide(Layer.provideMerge(Sessions.layer(), LocalDriver.layer())), Effect.runPromise)
console.log(JSON.stringify(report))
