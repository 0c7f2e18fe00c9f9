import * as Effect from "effect/Effect"
import type { InvalidArgumentError, PatternError } from "../errors.js"
import type { Modes } from "../screen/Emulator.js"
import { findOnScreen } from "../screen/find.js"
import type { Screen } from "../screen/Screen.js"
import type { StyledScreen } from "../screen/StyledScreen.js"
import { patternOfText } from "../search/literal.js"
import type { Search } from "../search/Search.js"
import { invalid } from "../validate.js"
import type { Input } from "./Input.js"
import type { Keys } from "./Keys.js"
import type { Cell, MouseAction, Place } from "./MouseAction.js"
import { hears, type MouseEvent, reachOf, report } from "./mouseReports.js"
import type { Stroke } from "./Stroke.js"

type Failure = InvalidArgumentError | PatternError

const listedPlaces = 10

const nameOf = ({ row, column }: Cell): string => `{ row: ${row}, column: ${column} }`

/** The cells on a straight way from one to another, without the first. */
const wayBetween = (from: Cell, to: Cell): Array<Cell> => {
  const steps = Math.max(Math.abs(to.row - from.row), Math.abs(to.column - from.column))
  return Array.from({ length: steps }, (_, step) => ({
    row: from.row + Math.round(((to.row - from.row) * (step + 1)) / steps),
    column: from.column + Math.round(((to.column - from.column) * (step + 1)) / steps),
  }))
}

const bytesOf = (text: string): Uint8Array => Uint8Array.from(text, (byte) => byte.charCodeAt(0))

/** To those who follow what is typed, it is a report with no numbers: a key that types nothing. */
const strokeOf = (reports: string, ending: Stroke["ending"]): Stroke => ({
  bytes: bytesOf(reports),
  meaning: bytesOf("\x1b[M"),
  ending,
})

/** An input's mouse actions, in the order in which they are sent. */
export const mouseActionsOf = ({ click, scroll, mouse = [] }: Input): ReadonlyArray<MouseAction> => [
  ...(click === undefined ? [] : [{ click }]),
  ...(scroll ? [{ scroll }] : []),
  ...mouse,
]

/** The mouse finds a place by its text, and scrolls some programs with arrow keys. */
export interface MouseServices {
  readonly keys: Keys["Type"]
  readonly search: Search["Type"]
}

/** The mouse over a screen as it is at one moment, before any of an input has been sent. */
export class Mouse {
  readonly #services: MouseServices
  readonly #view: StyledScreen
  readonly #modes: Modes
  /** Where the wheel turns. It starts at a visible cursor, which is in the active one of several panes. */
  #pointer: Cell

  constructor(services: MouseServices, screen: Screen) {
    this.#services = services
    this.#view = screen.styledView()
    this.#modes = screen.modes
    const { cursor, size } = this.#view
    const { row, column } = cursor.visible ? cursor : { row: size.rows >> 1, column: size.cols >> 1 }
    const last = reachOf(this.#modes) - 1
    this.#pointer = { row: Math.min(row, last), column: Math.min(column, size.cols - 1, last) }
  }

  encode(actions: ReadonlyArray<MouseAction>): Effect.Effect<Array<Stroke>, Failure> {
    return Effect.map(
      Effect.forEach(actions, (action) => this.#encodeOne(action)),
      (each) =>
        each
          .flat()
          .filter(({ bytes }) => bytes.length > 0)
          .map((stroke, index, all) => (index === all.length - 1 ? { ...stroke, ending: undefined } : stroke)),
    )
  }

  #encodeOne(action: MouseAction): Effect.Effect<Array<Stroke>, Failure> {
    if ("scroll" in action && !hears(this.#modes, "wheelDown") && this.#modes.alternateScreen)
      return Effect.map(this.#services.keys.encode(action.scroll < 0 ? "Up" : "Down", this.#modes), (arrow) => [
        strokeOf(arrow.repeat(Math.abs(action.scroll)), "mouse"),
      ])
    return Effect.map(this.#eventsOf(action), (bursts) =>
      bursts.map((events, index) => {
        const heard = events.filter(({ kind }) => hears(this.#modes, kind))
        const reports = heard.map((event) => report(event, action, this.#modes)).join("")
        return strokeOf(reports, "drag" in action && index === 0 ? "grab" : "mouse")
      }),
    )
  }

  /** An action's events, in the bursts in which they may arrive. */
  #eventsOf(action: MouseAction): Effect.Effect<Array<Array<MouseEvent>>, Failure> {
    return Effect.gen(this, function* () {
      if ("move" in action) return [[{ kind: "move", cell: yield* this.#aim("move", action.move, "move") }]]
      if ("scroll" in action) {
        const kind = action.scroll < 0 ? "wheelUp" : "wheelDown"
        const cell = yield* this.#aim("scroll", action.at ?? this.#pointer, kind)
        return [Array.from({ length: Math.abs(action.scroll) }, () => ({ kind, cell }))]
      }
      if ("drag" in action) {
        const from = yield* this.#aim("drag", action.drag, "release")
        const to = yield* this.#aim("to", action.to, "release")
        const way = wayBetween(from, to).map((cell): MouseEvent => ({ kind: "drag", cell }))
        return [[{ kind: "press", cell: from }], way, [{ kind: "release", cell: to }]]
      }
      const cell = yield* "click" in action
        ? this.#aim("click", action.click, "press")
        : this.#aim("doubleClick", action.doubleClick, "press")
      const click = (["press", "release"] as const).map((kind) => ({ kind, cell }))
      return "click" in action ? [click] : [click, click]
    })
  }

  /** Moves the pointer to a place, for an action that means nothing unless the program hears of `needed`. */
  #aim(field: string, place: Place, needed: MouseEvent["kind"]): Effect.Effect<Cell, Failure> {
    return Effect.gen(this, function* () {
      const refuse = (problem: string) => invalid(field, `was not sent: ${problem}`)
      if (!hears(this.#modes, needed)) {
        const missing = this.#modes.mouse === "none" ? "mouse input" : "that kind of mouse input"
        return yield* refuse(`the program has not asked for ${missing}. Use keys`)
      }
      const [cell, ...others] = typeof place === "string" ? yield* this.#find(place) : [place]
      if (cell === undefined) return yield* refuse(`no row of the screen shows ${JSON.stringify(place)}`)
      if (others.length > 0) {
        const places = [cell, ...others].slice(0, listedPlaces).map(nameOf).join(", ")
        const shown = `the screen shows ${JSON.stringify(place)} ${others.length + 1} times`
        return yield* refuse(`${shown}. Give more of the text, or a cell, such as ${places}`)
      }
      const { rows, cols } = this.#view.size
      if (cell.row >= rows || cell.column >= cols)
        return yield* refuse(`${nameOf(cell)} is outside the screen's ${rows} rows and ${cols} columns, counted from 0`)
      const reach = reachOf(this.#modes)
      if (Math.max(cell.row, cell.column) >= reach)
        return yield* refuse(
          `the program's mouse encoding reaches only ${reach} rows and columns. Make the screen smaller`,
        )
      this.#pointer = cell
      return cell
    })
  }

  #find(text: string): Effect.Effect<Array<Cell>, PatternError> {
    return Effect.flatMap(this.#services.search.compile(patternOfText(text), false), (pattern) =>
      findOnScreen(this.#view, pattern),
    )
  }
}
