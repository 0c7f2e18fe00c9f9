import { clockTime, element } from "./elements.js"

/** The play button, the slider and the time. */
export class Transport {
  readonly #button = element("button", "play")
  readonly #slider = element("input")
  readonly #time = element("span", "time")
  readonly track = element("div", "track", this.#slider)
  readonly element = element("div", "transport", this.#button, this.track, this.#time)
  #at = 0
  #request: number | undefined

  /** `onMove` hears each time that playing or the slider comes to. */
  constructor(
    readonly length: number,
    private readonly onMove: (at: number) => void,
  ) {
    Object.assign(this.#slider, { type: "range", min: 0, max: length, step: 1, ariaLabel: "Time" })
    this.#slider.addEventListener("input", () => {
      const at = this.#slider.valueAsNumber
      this.pause()
      this.#move(at)
    })
    this.#button.addEventListener("click", () => this.toggle())
    this.pause()
    this.set(0)
  }

  get at(): number {
    return this.#at
  }

  set(at: number): void {
    this.#at = at
    this.#slider.valueAsNumber = at
    this.#slider.ariaValueText = clockTime(at)
    this.#time.textContent = `${clockTime(at)} / ${clockTime(this.length)}`
  }

  toggle(from = this.#at < this.length ? this.#at : 0): void {
    if (this.#request !== undefined) this.pause()
    else this.#play(from)
  }

  pause(): void {
    cancelAnimationFrame(this.#request ?? 0)
    this.#request = undefined
    this.#button.ariaLabel = "Play"
  }

  #play(from: number): void {
    const zero = performance.now() - from
    const advance = (): void => {
      this.#request = requestAnimationFrame(advance)
      this.#move(Math.min(performance.now() - zero, this.length))
      if (this.#at >= this.length) this.pause()
    }
    this.#button.ariaLabel = "Pause"
    advance()
  }

  #move(at: number): void {
    this.set(at)
    this.onMove(at)
  }
}
