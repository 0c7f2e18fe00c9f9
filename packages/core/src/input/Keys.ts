import * as Context from "effect/Context"
import * as Either from "effect/Either"
import type { InvalidArgumentError } from "../errors.js"
import type { ScreenModes } from "../screen/ScreenView.js"
import { encodePress, type KeyEncoding } from "./encodePress.js"
import type { Key } from "./Input.js"
import { pressOf } from "./KeyPress.js"

/** How a program has asked for its keys. */
export interface KeyboardModes extends ScreenModes, KeyEncoding {}

const encode = (key: string | Key, modes: KeyboardModes): Either.Either<string, InvalidArgumentError> =>
  Either.map(pressOf(key), (press) => encodePress(press, modes))

/** Encodes a key. The default does so as xterm does, or by kitty's protocol once a program asks for that. */
export class Keys extends Context.Tag("ptyard/Keys")<
  Keys,
  { encode(key: string | Key, modes: KeyboardModes): Either.Either<string, InvalidArgumentError> }
>() {
  static readonly default = Keys.of({ encode })
}
