/** Pauses a program for as long as anything that reads it is too far behind. */
export class Flow {
  readonly #holders = new Set<object>()
  #setFlowing: ((flowing: boolean) => void) | undefined

  get paused(): boolean {
    return this.#holders.size > 0
  }

  /** Takes charge of a program that has just started, and so is flowing. */
  connect(setFlowing: (flowing: boolean) => void): void {
    this.#setFlowing = setFlowing
    if (this.paused) setFlowing(false)
  }

  hold(holder: object, holding: boolean): void {
    const wasPaused = this.paused
    if (holding) this.#holders.add(holder)
    else if (wasPaused) this.#holders.delete(holder)
    if (this.paused !== wasPaused) this.#setFlowing?.(wasPaused)
  }
}
