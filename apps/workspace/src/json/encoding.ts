import { Buffer } from "node:buffer"

/** How a file's text is stored, so that a save can store it the same way. */
export interface Encoding {
  readonly charset: "utf-8" | "utf-16le" | "utf-16be"
  readonly bom: boolean
}

export const plainUtf8: Encoding = { charset: "utf-8", bom: false }

/** JSON starts with an ASCII character, so UTF-16 shows as a zero byte even without a BOM. */
const detect = ([first, second, third]: Uint8Array): Encoding => {
  if (first === 0xff && second === 0xfe) return { charset: "utf-16le", bom: true }
  if (first === 0xfe && second === 0xff) return { charset: "utf-16be", bom: true }
  if (first === 0 && second !== 0) return { charset: "utf-16be", bom: false }
  if (first !== 0 && second === 0) return { charset: "utf-16le", bom: false }
  return { charset: "utf-8", bom: first === 0xef && second === 0xbb && third === 0xbf }
}

export const encode = (text: string, { charset, bom }: Encoding): Uint8Array => {
  const bytes = Buffer.from(bom ? `\ufeff${text}` : text, charset === "utf-8" ? "utf8" : "utf16le")
  return charset === "utf-16be" ? bytes.swap16() : bytes
}

/** `invalidAt` is the offset in `text` of the first bytes that are not of the encoding. */
export const decode = (bytes: Uint8Array): { text: string; encoding: Encoding; invalidAt: number | undefined } => {
  const encoding = detect(bytes)
  const textOf = (part: Uint8Array) => new TextDecoder(encoding.charset).decode(part)
  const text = textOf(bytes)
  const again = encode(text, encoding)
  const difference = again.findIndex((byte, index) => byte !== bytes[index])
  const invalidAt =
    difference < 0 ? undefined : text.indexOf("\ufffd", textOf(bytes.subarray(0, difference)).length - 1)
  return { text, encoding, invalidAt }
}
