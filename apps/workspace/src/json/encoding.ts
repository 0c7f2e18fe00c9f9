import { Buffer } from "node:buffer"
import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js"

/** What a file's byte order mark says, so that a save can store it the same way. With no mark, it is UTF-8. */
export type Encoding = ReturnType<typeof getBOMEncoding>

export const encode = (text: string, mark: Encoding): Uint8Array => {
  if (mark === null) return Buffer.from(text)
  const bytes = Buffer.from(`\ufeff${text}`, mark === "utf-8" ? "utf8" : "utf16le")
  return mark === "utf-16be" ? bytes.swap16() : bytes
}

/** `invalidAt` is where in `text` the bytes were not of the encoding, or -1. Unmarked UTF-16 shows by its NULs. */
export const decode = (bytes: Uint8Array): { text: string; encoding: Encoding; invalidAt: number } => {
  const [text, encoding] = [legacyHookDecode(bytes), getBOMEncoding(bytes)]
  const isWhole = Buffer.compare(encode(text, encoding), bytes) === 0
  return { text, encoding, invalidAt: text.indexOf(isWhole ? "\0" : "\ufffd") }
}
