// The web-standard globals that core uses. They are declared here and in realTime.ts alone, so the compiler
// refuses any other.

declare const TextDecoder: new (
  label: "utf-8",
  options: { ignoreBOM: boolean },
) => { decode(bytes: Uint8Array): string }
declare const TextEncoder: new () => {
  encode(text: string): Uint8Array
  encodeInto(text: string, bytes: Uint8Array): { read: number; written: number }
}
declare const crypto: { getRandomValues(bytes: Uint8Array): Uint8Array }
declare const process: { readonly env?: Readonly<Record<string, string | undefined>> } | undefined

const decoder = new TextDecoder("utf-8", { ignoreBOM: true })
const encoder = new TextEncoder()

export const decodeUtf8 = (bytes: Uint8Array): string => decoder.decode(bytes)

/** Encodes as many whole characters as fit. */
export const encodeUtf8Into = (text: string, bytes: Uint8Array): { read: number; written: number } =>
  encoder.encodeInto(text, bytes)

/** Most text is ASCII, and for that Node's `encodeInto` is twice as fast as its `encode`. */
export const encodeUtf8 = (text: string): Uint8Array => {
  const start = new Uint8Array(text.length)
  const { read, written } = encodeUtf8Into(text, start)
  return read === text.length ? start : joinBytes([start.subarray(0, written), encoder.encode(text.slice(read))])
}

export const joinBytes = (parts: ReadonlyArray<Uint8Array>): Uint8Array => {
  const joined = new Uint8Array(parts.reduce((total, part) => total + part.length, 0))
  let offset = 0
  for (const part of parts) {
    joined.set(part, offset)
    offset += part.length
  }
  return joined
}

export const randomHex = (digits: number): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(digits)), (byte) => (byte % 16).toString(16)).join("")

/** The host's own variables, in a runtime that has any. */
export const hostVariables = (): Readonly<Record<string, string | undefined>> =>
  (typeof process === "object" && process.env) || {}
