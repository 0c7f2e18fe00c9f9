import { randomUUID } from "node:crypto"
import type { Socket } from "node:net"
import type { Body } from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import type { Link } from "../daemon/index.js"

/**
 * One client's read position in the daemon's sessions. The daemon keeps it for as long as one connection is open, so
 * it is freed when the client closes, and also when it is killed.
 */
export class ReadPosition {
  readonly #link: Link
  readonly #name = `client-${randomUUID()}`
  #held: Promise<Socket | undefined> | undefined

  constructor(link: Link) {
    this.#link = link
  }

  /** The body of a wait, made to use this position unless it names another. */
  addTo(body: Body): Effect.Effect<Body> {
    return Effect.sync(() => {
      this.#held ??= this.#hold()
      return { ...body, as: body.as ?? this.#name }
    })
  }

  free(): void {
    void this.#held?.then((socket) => socket?.destroy())
  }

  #hold(): Promise<Socket | undefined> {
    const forget = (): undefined => (this.#held = undefined)
    const opening = this.#link.hold("/pty-sessions/reader", JSON.stringify({ as: this.#name }))
    // If the daemon is gone, the wait itself says so.
    return opening.then((socket) => socket.once("close", forget), forget)
  }
}
