export { decodeUtf8 as toText, joinBytes } from "@ptyard/core/internal"

const encoder = new TextEncoder()

export const toBytes = (data: string | Uint8Array): Uint8Array =>
  typeof data === "string" ? encoder.encode(data) : data
