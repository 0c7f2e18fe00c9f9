// JSON has no bytes, RegExp or Infinity, so they travel as { "$": [KIND, …] }. No map of strings can look like that.
import * as Either from "effect/Either"
import * as Encoding from "effect/Encoding"

const tagged = (value: unknown): ReadonlyArray<string> | undefined => {
  if (value instanceof Uint8Array) return ["bytes", Encoding.encodeBase64(value)]
  if (value instanceof RegExp) return ["regexp", value.source, value.flags]
  return typeof value === "number" && !Number.isFinite(value) ? ["number", String(value)] : undefined
}

export const toJson = (value: unknown): string =>
  // By the time that a replacer is given a Node Buffer, `toJSON` has made a list of it. Its holder still has it.
  JSON.stringify(value ?? null, function (this: Record<string, unknown>, key, member) {
    const $ = tagged(this[key])
    return $ === undefined ? member : { $ }
  })

const untagged = (_: string, value: unknown): unknown => {
  if (!(value instanceof Object && "$" in value && Array.isArray(value.$))) return value
  const [kind, text, flags] = value.$
  if (kind === "bytes") return Either.getOrThrowWith(Encoding.decodeBase64(text), () => new Error("bad base64"))
  return kind === "regexp" ? new RegExp(text, flags) : kind === "number" ? Number(text) : value
}

/** Throws on text that is not what `toJson` gives. */
export const fromJson = (text: string): unknown => JSON.parse(text, text.includes('"$"') ? untagged : undefined)
