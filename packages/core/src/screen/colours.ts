import type { HexColour, Theme } from "./StyledScreen.js"

export type Rgb = readonly [red: number, green: number, blue: number]

/** The emulator numbers the 256 palette colours, then the foreground, the background and the cursor. */
const firstSpecial = 256

/** xterm's first sixteen, and light grey on black. */
const named = [
  0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000, 0x00ff00,
  0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
]
const special = [0xe5e5e5, 0x000000, 0xe5e5e5]

const unpack = (rgb: number): Rgb => [rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff]

const defaultColour = (index: number): Rgb => {
  if (index < 16) return unpack(named[index] ?? 0)
  if (index >= firstSpecial) return unpack(special[index - firstSpecial] ?? 0)
  if (index >= 232) return unpack(0x010101 * (8 + 10 * (index - 232)))
  const level = (step: number): number => (step % 6 === 0 ? 0 : 55 + 40 * (step % 6))
  return [level(Math.floor((index - 16) / 36)), level(Math.floor((index - 16) / 6)), level(index - 16)]
}

export const hexOf = (rgb: number): HexColour => `#${rgb.toString(16).padStart(6, "0")}`

/** A viewer's own colours, as `#rrggbb`. */
export interface DefaultColours {
  readonly foreground: string
  readonly background: string
}

/** The colours that a program sets and asks for (OSC 4, 10, 11 and 12), which the emulator leaves to a renderer. */
export class Colours {
  readonly #changed = new Map<number, Rgb>()
  readonly #defaults = new Map<number, Rgb>()

  constructor(defaults: DefaultColours | undefined) {
    if (defaults === undefined) return
    for (const [index, hex] of [defaults.foreground, defaults.background, defaults.foreground].entries())
      this.#defaults.set(firstSpecial + index, unpack(Number.parseInt(hex.slice(1), 16)))
  }

  set(index: number, colour: Rgb): void {
    this.#changed.set(index, colour)
  }

  /** With no index, the whole palette. */
  restore(index: number | undefined): void {
    for (const changed of this.#changed.keys())
      if (index === undefined ? changed < firstSpecial : changed === index) this.#changed.delete(changed)
  }

  get theme(): Theme {
    const hex = (index: number): HexColour => hexOf(this.#get(index).reduce((rgb, value) => (rgb << 8) | value))
    const palette = Array.from({ length: firstSpecial }, (_, index) => hex(index))
    return { foreground: hex(firstSpecial), background: hex(firstSpecial + 1), cursor: hex(firstSpecial + 2), palette }
  }

  /** Sequences that make the same changes. */
  dump(): string {
    return Array.from(this.#changed.keys(), (index) => this.report(index)).join("")
  }

  /** The answer to a query, which is also the sequence that sets the colour. */
  report(index: number): string {
    const channels = this.#get(index).map((value) => value.toString(16).padStart(2, "0").repeat(2))
    return `\x1b]${index < firstSpecial ? `4;${index}` : 10 + index - firstSpecial};rgb:${channels.join("/")}\x1b\\`
  }

  #get(index: number): Rgb {
    return this.#changed.get(index) ?? this.#defaults.get(index) ?? defaultColour(index)
  }
}

/** The colours of a terminal whose program has changed none. */
export const xtermTheme = (): Theme => new Colours(undefined).theme
