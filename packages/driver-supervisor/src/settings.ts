import { type DriverError, limits } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { driverError } from "./protocol/failures.js"

/** Some of a group of settings. */
export type Overrides<Settings> = { readonly [Name in keyof Settings]?: Settings[Name] | undefined }

/** The longest delay that a timer holds, and more than any count needs. */
const max = limits.timeoutSeconds * 1_000

/** Numeric settings over their defaults, each a whole number that a timer can hold. */
export const withDefaults = <Name extends string>(
  group: string,
  defaults: Readonly<Record<Name, number>>,
  given: Overrides<Record<Name, number>> = {},
): Effect.Effect<Record<Name, number>, DriverError> => {
  const settings: Record<Name, number> = { ...defaults }
  for (const name of Object.keys(defaults) as Array<Name>) {
    const value = given[name] ?? defaults[name]
    if (!Number.isInteger(value) || value < 1 || value > max)
      return driverError("Failed", `${group}.${name} must be a whole number from 1 to ${max}, not ${value}.`)
    settings[name] = value
  }
  return Effect.succeed(settings)
}
