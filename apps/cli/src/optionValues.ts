// An option's text as a value. Each of these throws on a mistake, and gives undefined for an option that was not given.

const refuse = (option: string, expected: string, given: string): never => {
  throw new Error(`--${option} must be ${expected}, not ${JSON.stringify(given)}.`)
}

/** One of a few words. */
export const choiceOf = <const Word extends string>(
  option: string,
  given: string | undefined,
  words: ReadonlyArray<Word>,
): Word | undefined =>
  given === undefined
    ? undefined
    : (words.find((word) => word === given) ?? refuse(option, `one of ${words.join(", ")}`, given))

const inRange =
  (kind: string, form: RegExp) =>
  (option: string, given: string | undefined, min: number, max: number): number | undefined => {
    if (given === undefined) return undefined
    return form.test(given) && Number(given) >= min && Number(given) <= max
      ? Number(given)
      : refuse(option, `${kind} from ${min} to ${max}`, given)
  }

/** A whole number from `min` to `max`. */
export const integerOf = inRange("a whole number", /^-?\d+$/)

/** A number from `min` to `max`, which may have a fraction. */
export const decimalOf = inRange("a number", /^(\d+|\d*\.\d+)$/)
