import type { WriterState } from "./socket.js"

/** The most that may wait for a connection, and the most that is kept to send again. The server queues no more. */
export const maxInputBytes = 131_072

export const bytesOf = (text: string): number => new TextEncoder().encode(text).length

/** The latest messages that a client has sent, since a lost connection may have taken some of them with it. */
export class Outbox {
  /** The server's name for this client. */
  writer = "new"
  #messages: Array<string> = []
  #bytes = 0
  /** How many were sent before those. */
  #earlier = 0

  add(text: string): void {
    this.#messages.push(text)
    this.#bytes += bytesOf(text)
    for (; this.#bytes > maxInputBytes; this.#earlier++) this.#bytes -= bytesOf(this.#messages.shift() ?? "")
  }

  /** Takes out what the server never got. Nothing, unless that is known and is all here: a part would have a hole. */
  takeLost({ writer, received }: WriterState): string {
    const isKnown = writer === this.writer && received >= this.#earlier
    const lost = isKnown ? this.#messages.slice(received - this.#earlier).join("") : ""
    this.writer = writer
    this.#messages = []
    this.#bytes = 0
    this.#earlier = received
    return lost
  }
}
