import { ptyUpdate, type Remote } from "../src/client/index.js"
import { promptly, type Size } from "./api.js"

/** While a window is dragged. Each resize costs a snapshot. */
const pauseMs = 100

const isSame = (one: Size, other: Size | undefined): boolean => one.cols === other?.cols && one.rows === other.rows

/** Asks the server for a terminal's size, one request at a time, so that the last size wins. */
export class SizeRequests {
  readonly #remote: Remote
  readonly #id: string
  #wanted: Size | undefined
  #isBusy = false

  constructor(remote: Remote, id: string) {
    this.#remote = remote
    this.#id = id
  }

  /** `known` is the size that the server last told of, which may be from before the last request. */
  async ask(size: Size, known: Size): Promise<void> {
    const isSettled = isSame(size, known) && isSame(size, this.#wanted ?? known)
    this.#wanted = size
    if (isSettled || this.#isBusy) return
    this.#isBusy = true
    for (let sent: Size | undefined; !isSame(this.#wanted, sent); ) {
      sent = this.#wanted
      // After a failure, the next connection or key asks again.
      await ptyUpdate(this.#remote, this.#id, { size: sent }, promptly()).catch(() => {})
      await new Promise((resolve) => setTimeout(resolve, pauseMs))
    }
    this.#isBusy = false
  }
}
