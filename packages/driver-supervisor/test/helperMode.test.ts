import { expect, it } from "@effect/vitest"
import { PtyDriver } from "@ptyard/core"
import { HelperDriver } from "@ptyard/driver-supervisor"
import { describeConformance } from "@ptyard/testing/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import { binaries, daemon, isRunning, patient, sh, until } from "./rig/index.js"
import { Tape } from "./rig/Tape.js"

const helperMode = Layer.unwrapScoped(
  Effect.map(daemon(), ({ socket }) =>
    HelperDriver.layer({
      socket,
      helper: binaries.helper(),
      checkHelper: false,
      timeouts: { ...patient, helperMs: 60_000, writeMs: 60_000 },
    }),
  ),
)

describeConformance("helper mode", helperMode)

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
