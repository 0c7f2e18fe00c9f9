import { WriteError } from "@ptyard/core"
import { clearTimeout, setTimeout } from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import type { Refusal, WriteQueue } from "./WriteQueue.js"

const longestTimerMs = 2 ** 31 - 1

/** A write as an effect. It fails if the bytes have not all been taken within `limitMs` of real time. */
export const writeTo = (queue: WriteQueue, bytes: Uint8Array, limitMs?: number): Effect.Effect<void, WriteError> =>
  Effect.async((resume) => {
    const settle = (refusal: Refusal | undefined): void => {
      clearTimeout(timer)
      resume(refusal === undefined ? Effect.void : Effect.fail(new WriteError(refusal)))
    }
    const expire = (): void => {
      withdraw()
      settle({
        reason: "Failed",
        message: `The input was not taken within ${limitMs} ms. The program may not be reading.`,
      })
    }
    const timer = limitMs === undefined ? undefined : setTimeout(expire, Math.min(limitMs, longestTimerMs))
    const withdraw = queue.write(bytes, settle)
    return Effect.sync(() => {
      clearTimeout(timer)
      withdraw()
    })
  })
