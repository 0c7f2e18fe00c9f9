import { expect, it } from "@effect/vitest"
import { PtyDriver } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { helperMode } from "./rig/helperMode.js"
import { isRunning, sh, until } from "./rig/index.js"
import { Tape } from "./rig/Tape.js"

it.scopedLive("ends a program by hanging up when STOP is stuck behind input, and says that this is unconfirmed", () =>
  Effect.gen(function* () {
    const tape = new Tape()
    const process = yield* (yield* PtyDriver).spawn(sh(`stty raw -echo; echo "<$$>"; exec sleep 600`), tape.onOutput)
    yield* until(() => tape.pids.length === 1)
    const write = yield* Effect.fork(Effect.flip(process.write(Buffer.alloc(8_000_000, "x"))))
    // Moving more than that the other way is the clock.
    yield* (yield* (yield* PtyDriver).spawn(sh("head -c 8000000 /dev/zero"), () => {})).exit
    expect((yield* Effect.flip(process.terminate)).message).toMatch(/STOP was stuck.*unconfirmed/)
    expect(yield* Fiber.join(write)).toMatchObject({ reason: "Failed" })
    yield* until(() => !tape.pids.some(isRunning))
  }).pipe(Effect.provide(helperMode)),
)
