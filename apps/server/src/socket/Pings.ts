import type { WebSocket } from "ws"
import { serverLimits } from "../limits.js"
import type { Frame } from "./Connection.js"

/**
 * Puts numbered pings between a socket's frames. The kernel takes megabytes at a time, so only the answers show that a
 * slow client reads.
 */
export class Pings {
  readonly #socket: WebSocket
  #sent = 0
  #answered = 0
  #bytesSinceLast = 0

  constructor(socket: WebSocket) {
    this.#socket = socket
    // A client may answer only the latest of several pings, and may send pongs that answer none.
    socket.on("pong", (payload) => {
      const number = Number(payload.toString())
      if (number > this.#answered && number <= this.#sent) this.#answered = number
    })
  }

  /** Whether a frame may be sent now, and pings ahead of it if that is due. If not, it has to wait for a pong. */
  admit(frame: Frame): boolean {
    const bytes = Buffer.byteLength(frame)
    if (this.#bytesSinceLast + bytes > serverLimits.frameBytes) {
      if (this.#sent - this.#answered >= serverLimits.unansweredPings) return false
      this.#socket.ping(String(++this.#sent))
      this.#bytesSinceLast = 0
    }
    this.#bytesSinceLast += bytes
    return true
  }
}
