import * as Effect from "effect/Effect"
import { CommandError } from "./Command.js"

const refuse = (option: string, expected: string, given: string): Effect.Effect<never, CommandError> =>
  Effect.fail(new CommandError({ message: `--${option} must be ${expected}, not ${JSON.stringify(given)}.` }))

/** An option's value as one of a few words. */
export const choice = <const Word extends string>(
  option: string,
  given: string | undefined,
  words: ReadonlyArray<Word>,
): Effect.Effect<Word | undefined, CommandError> => {
  const word = words.find((candidate) => candidate === given)
  return given === undefined || word !== undefined
    ? Effect.succeed(word)
    : refuse(option, `one of ${words.join(", ")}`, given)
}

const inRange =
  (kind: string, form: RegExp) =>
  (
    option: string,
    given: string | undefined,
    min: number,
    max: number,
  ): Effect.Effect<number | undefined, CommandError> => {
    if (given === undefined) return Effect.succeed(undefined)
    return form.test(given) && Number(given) >= min && Number(given) <= max
      ? Effect.succeed(Number(given))
      : refuse(option, `${kind} from ${min} to ${max}`, given)
  }

/** An option's value as a whole number from `min` to `max`. */
export const integer = inRange("a whole number", /^\d+$/)

/** An option's value as a number from `min` to `max`, which may have a fraction. */
export const decimal = inRange("a number", /^\d+(\.\d+)?$/)
