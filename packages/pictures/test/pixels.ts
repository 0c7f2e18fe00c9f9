import { inflateSync } from "node:zlib"

const paeth = (left: number, up: number, corner: number) =>
  [left, up, corner].reduce((best, one) =>
    Math.abs(left + up - corner - one) < Math.abs(left + up - corner - best) ? one : best,
  )

/** Reads an RGBA PNG of a screen. `at` takes a cell, and a pixel within it. */
export const pixelsOf = (bytes: Uint8Array) => {
  const png = Buffer.from(bytes)
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)]
  const parts = []
  for (let at = 8; at < png.length; at += 12 + png.readUInt32BE(at))
    if (png.toString("latin1", at + 4, at + 8) === "IDAT")
      parts.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)))
  const data = inflateSync(Buffer.concat(parts))
  const stride = 4 * width + 1
  for (let y = 0; y < height; y++)
    for (let x = 1, at = y * stride + 1; x < stride; x++, at++) {
      const [left, up] = [x > 4 ? data[at - 4] : 0, data[at - stride] ?? 0]
      const corner = x > 4 ? (data[at - stride - 4] ?? 0) : 0
      data[at] += [0, left, up, (left + up) >> 1, paeth(left, up, corner)][data[y * stride]]
    }
  const at = (row: number, column: number, x = 0, y = 0) => {
    const start = (10 + 20 * row + y) * stride + 1 + 4 * (10 + 10 * column + x)
    return `#${data.toString("hex", start, start + 3)}`
  }
  const cell = (row: number, column: number) =>
    Array.from({ length: 200 }, (_, n) => at(row, column, n % 10, Math.floor(n / 10)))
  return { width, height, at, cell }
}
