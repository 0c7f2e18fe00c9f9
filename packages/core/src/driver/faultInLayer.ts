import * as Layer from "effect/Layer"
import * as Predicate from "effect/Predicate"
import { InvalidArgumentError } from "../errors.js"

/** Effect 4 marks its layers with this key. Effect 3 would take one, and then fail with a word about its insides. */
const markOfEffect4 = "~effect/Layer"

/** Why a value is no driver's layer, if so, as the rest of a sentence that names it. */
export const faultInLayer = (value: unknown): string | undefined => {
  if (Layer.isLayer(value)) return undefined
  return Predicate.hasProperty(value, markOfEffect4)
    ? "is a layer of Effect 4, and a driver is written on Effect 3. Install that beside yours, with " +
        '`npm install effect3@npm:effect@3`, and import "effect3/Layer" and the like in the driver.'
    : "must be a Layer of Effect 3 that provides PtyDriver and Machine."
}

/** Gives a driver's layer back, or throws an `InvalidArgumentError`. */
export const checkedLayer = <A>(layer: A, field = "driver"): A => {
  const fault = faultInLayer(layer)
  if (fault !== undefined) throw new InvalidArgumentError({ field, message: `${field} ${fault}` })
  return layer
}
