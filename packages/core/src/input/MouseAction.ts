import * as Schema from "effect/Schema"
import { limits } from "../limits.js"
import { expecting, wholeNumber } from "../validate.js"

/** A cell of the screen, from 0. */
export interface Cell {
  readonly row: number
  readonly column: number
}

/** Where to point: at a cell, or at the first character of a text that the screen shows exactly once. */
export type Place = Cell | string

/** What is held during a mouse action. */
export interface MouseButtons {
  /** For a click or a drag. Default `left`. */
  readonly button?: "left" | "middle" | "right" | undefined
  readonly ctrl?: boolean | undefined
  readonly alt?: boolean | undefined
  readonly shift?: boolean | undefined
}

/** One thing done with the mouse. `scroll` is notches of the wheel: down, or up if negative. */
export type MouseAction = MouseButtons &
  (
    | { readonly click: Place }
    | { readonly doubleClick: Place }
    | { readonly drag: Place; readonly to: Place }
    | { readonly move: Place }
    | { readonly scroll: number; readonly at?: Place | undefined }
  )

const maxText = limits.pattern / 2

export const place: Schema.Schema<Place> = expecting(
  `one line of text of 1 to ${maxText} characters, or { row, column } in whole numbers from 0`,
  Schema.Union(
    Schema.String.pipe(Schema.maxLength(maxText), Schema.pattern(/^[^\r\n]+$/)),
    Schema.Struct({ row: wholeNumber(0), column: wholeNumber(0) }),
  ),
)

export const notches = wholeNumber(-limits.mouseActions, limits.mouseActions)

const modifier = Schema.optional(Schema.Boolean)

const action = <Fields extends Schema.Struct.Fields>(fields: Fields) =>
  Schema.Struct({
    ...fields,
    button: Schema.optional(Schema.Literal("left", "middle", "right")),
    ctrl: modifier,
    alt: modifier,
    shift: modifier,
  }).annotations({ parseOptions: { onExcessProperty: "error" } })

/** A place may be a match from `findOnScreen`, which has more fields than a cell. */
const target = place.annotations({ parseOptions: { onExcessProperty: "ignore" } })

export const mouseActions: Schema.Schema<ReadonlyArray<MouseAction>> = expecting(
  `a list of at most ${limits.mouseActions} of { click }, { doubleClick }, { drag, to }, { move } and { scroll, at }, ` +
    "each with any of button (left, middle or right), ctrl, alt and shift. A place is a text, or { row, column } from 0",
  Schema.Array(
    Schema.Union(
      action({ click: target }),
      action({ doubleClick: target }),
      action({ drag: target, to: target }),
      action({ move: target }),
      action({ scroll: notches, at: Schema.optional(target) }),
    ),
  ).pipe(Schema.maxItems(limits.mouseActions)),
)
