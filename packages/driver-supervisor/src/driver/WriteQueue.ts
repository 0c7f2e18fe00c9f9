import { WriteError } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { deadline } from "./timeouts.js"

interface Write {
  rest: Uint8Array
  resume: (outcome: Effect.Effect<void, WriteError>) => void
}

/** Writes that wait for room, in order. A write is done when its last byte is on the link. */
export class WriteQueue {
  readonly #writes = new Set<Write>()
  readonly #send: (bytes: Uint8Array) => number
  #refusal: WriteError | undefined

  /** `send` gives how many of the bytes there was room for. */
  constructor(send: (bytes: Uint8Array) => number) {
    this.#send = send
  }

  get isEmpty(): boolean {
    return this.#writes.size === 0
  }

  write(bytes: Uint8Array, limitMs?: number): Effect.Effect<void, WriteError> {
    return Effect.suspend(() => {
      const write: Write = { rest: bytes, resume: () => {} }
      const sent = Effect.async<void, WriteError>((resume) => {
        if (this.#refusal !== undefined) return resume(this.#refusal)
        write.resume = resume
        this.#writes.add(write)
        this.advance()
      }).pipe(Effect.ensuring(Effect.sync(() => this.#writes.delete(write))))
      if (limitMs === undefined) return sent
      const message = `The supervisor did not take the input within ${limitMs} ms. The program may not be reading.`
      return deadline(limitMs, () => write.resume(new WriteError({ reason: "Failed", message })))(sent)
    })
  }

  /** There may be room again. */
  advance(): void {
    for (const write of this.#writes) {
      while (write.rest.length > 0) {
        const sent = this.#send(write.rest)
        if (sent === 0) return
        write.rest = write.rest.subarray(sent)
      }
      this.#writes.delete(write)
      write.resume(Effect.void)
    }
  }

  /** Fails every write, now and later: because the program has exited, or else for this cause. */
  close(cause?: { readonly message: string }): void {
    this.#refusal ??=
      cause === undefined
        ? new WriteError({ reason: "Exited", message: "The program has exited." })
        : new WriteError({ reason: "Failed", message: cause.message, cause })
    for (const { resume } of this.#writes) resume(this.#refusal)
    this.#writes.clear()
  }
}
