// The checks of optionValues.ts, as effects.
import type * as Effect from "effect/Effect"
import { type CommandError, checked } from "./Command.js"
import { choiceOf, decimalOf, integerOf } from "./optionValues.js"

export const choice = <const Word extends string>(
  option: string,
  given: string | undefined,
  words: ReadonlyArray<Word>,
): Effect.Effect<Word | undefined, CommandError> => checked(() => choiceOf(option, given, words))

export const integer = (...args: Parameters<typeof integerOf>) => checked(() => integerOf(...args))

export const decimal = (...args: Parameters<typeof decimalOf>) => checked(() => decimalOf(...args))
