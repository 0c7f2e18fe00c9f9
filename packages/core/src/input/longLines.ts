/** In line mode, Linux silently drops what follows this many bytes of one line. */
export const maxLineBytes = 4_095

/** macOS holds 1,024 bytes with the line's end. A console on Windows has no such limit. */
const elsewhere: Readonly<Record<string, number>> = { darwin: 1_023, win32: Infinity }

/** The most bytes of one line that line mode holds on a system. */
export const lineBytesOn = (platform = "linux"): number => elsewhere[platform] ?? maxLineBytes

export const endOfFile = 0x04

/** Enter in both forms, Ctrl-D, Ctrl-C and Ctrl-U: after each, the kernel holds no unfinished line. */
const endsLine = (byte: number | undefined): boolean =>
  byte === 0x0d || byte === 0x0a || byte === endOfFile || byte === 0x03 || byte === 0x15

/**
 * Where input must be cut for no line to pass the kernel's limit, given the bytes of an unfinished line before it,
 * and how many such bytes it leaves. Ctrl-D at a cut hands the line so far to the program, with no mark in it.
 */
export const lineCuts = (
  bytes: Uint8Array,
  unfinishedBefore: number,
  limit: number,
): { cuts: Array<number>; unfinished: number } => {
  const cuts: Array<number> = []
  let unfinished = unfinishedBefore
  for (let index = 0; index < bytes.length; index++) {
    if (endsLine(bytes[index])) unfinished = 0
    else if (++unfinished > limit) {
      cuts.push(index)
      unfinished = 1
    }
  }
  return { cuts, unfinished }
}

export const withEndsOfFile = (bytes: Uint8Array, cuts: ReadonlyArray<number>): Uint8Array => {
  const result = new Uint8Array(bytes.length + cuts.length).fill(endOfFile)
  for (const [index, from] of [0, ...cuts].entries()) result.set(bytes.subarray(from, cuts[index]), from + index)
  return result
}
