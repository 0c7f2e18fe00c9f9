import * as Context from "effect/Context"
import * as Either from "effect/Either"
import type { InvalidArgumentError } from "../errors.js"
import type { ScreenModes } from "../screen/ScreenView.js"
import type { Key } from "./Input.js"
import { pressOf } from "./KeyPress.js"
import { kittyKey } from "./kittyKeys.js"
import { xtermKey } from "./xtermKeys.js"

/** How a program has asked for its keys. */
export interface KeyboardModes extends ScreenModes {
  /** The flags of kitty's keyboard protocol. */
  readonly kittyKeys: number
  /** xterm's level, from 0 to 2. kitty's flags come before it. */
  readonly modifyOtherKeys: number
}

const encode = (key: string | Key, modes: KeyboardModes): Either.Either<string, InvalidArgumentError> =>
  Either.map(pressOf(key), (press) => {
    const { applicationCursorKeys, kittyKeys, modifyOtherKeys } = modes
    return kittyKeys === 0
      ? xtermKey(press, applicationCursorKeys, modifyOtherKeys)
      : kittyKey(press, kittyKeys, xtermKey(press, applicationCursorKeys, 0))
  })

/** Encodes a key. The default does so as xterm does, or by kitty's protocol once a program asks for that. */
export class Keys extends Context.Tag("ptyard/Keys")<
  Keys,
  { encode(key: string | Key, modes: KeyboardModes): Either.Either<string, InvalidArgumentError> }
>() {
  static readonly default = Keys.of({ encode })
}
