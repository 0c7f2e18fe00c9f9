import * as Context from "effect/Context"
import { encodeUtf8, joinBytes } from "../runtime.js"

const escapes = /\\(?:([nrt\\])|x([0-9A-Fa-f]{2})|u([0-9A-Fa-f]{4}))/g

const simple: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", "\\": "\\" }

const decode = (data: string): Uint8Array => {
  const parts: Array<Uint8Array> = []
  // Text is encoded a stretch at a time, so that two \u escapes can make one character.
  let text = ""
  let decoded = 0
  for (const { 0: whole, 1: letter, 2: byte, 3: unit = "", index } of data.matchAll(escapes)) {
    text += data.slice(decoded, index)
    decoded = index + whole.length
    if (byte === undefined) {
      text += letter === undefined ? String.fromCharCode(Number.parseInt(unit, 16)) : simple[letter]
    } else {
      parts.push(encodeUtf8(text), Uint8Array.of(Number.parseInt(byte, 16)))
      text = ""
    }
  }
  return joinBytes([...parts, encodeUtf8(text + data.slice(decoded))])
}

/** Decodes the escapes of `Input.data`, in one pass. */
export class Escapes extends Context.Tag("ptyard/Escapes")<Escapes, { decode(data: string): Uint8Array }>() {
  static readonly default = Escapes.of({
    decode,
  })
}
