import type { HexColour } from "@ptyard/core"
import { lightLine, type Shape } from "./shapes.js"

/** Shapes, gathered into one path for each colour: as separate ones, they would show seams when scaled. */
export class Paths {
  readonly #byPaint = new Map<string, string>()

  add(x: number, y: number, { path, isStroke }: Shape, colour: HexColour): void {
    const paint = isStroke ? `fill="none" stroke="${colour}" stroke-width="${lightLine}"` : `fill="${colour}"`
    this.#byPaint.set(paint, `${this.#byPaint.get(paint) ?? ""}M${x} ${y}${path}`)
  }

  get elements(): Array<string> {
    return Array.from(this.#byPaint, ([paint, data]) => `<path ${paint} d="${data}"/>`)
  }
}
