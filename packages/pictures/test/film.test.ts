import { Film } from "@ptyard/pictures"
import { GifReader } from "omggif"
import { expect, it } from "vitest"
import { pixelsOf } from "./pixels.js"

const lines = (...values: Array<unknown>) => values.map((value) => `${JSON.stringify(value)}\n`).join("")

const header = { version: 2, width: 12, height: 3 }

const [background, red] = ["#12151b", "#f47f7f"]

/** Each frame of a recording's GIF as a viewer shows it, by a decoder that shares nothing with the encoder. */
const framesOf = async (text: string, options = {}) => {
  const reader = new GifReader(await Film.render(Film.read(text), { format: "gif", ...options }))
  const canvas = Buffer.alloc(4 * reader.width * reader.height)
  return Array.from({ length: reader.numFrames() }, (_, index) => {
    reader.decodeAndBlitFrameRGBA(index, canvas)
    const pixels = Buffer.from(canvas)
    const at = (row: number, column: number, x = 5, y = 0) => {
      const start = 4 * ((10 + 20 * row + y) * reader.width + 10 + 10 * column + x)
      return `#${pixels.toString("hex", start, start + 3)}`
    }
    return { ...reader.frameInfo(index), at, size: [reader.width, reader.height] }
  })
}

const distance = (one: string, other: string) =>
  Math.max(
    ...[1, 3, 5].map((at) => Math.abs(parseInt(one.slice(at, at + 2), 16) - parseInt(other.slice(at, at + 2), 16))),
  )

it("reads the same from version 2, from version 3, and from a file that an editor has touched", () => {
  const theme = { fg: "#000000", bg: "#FFFFFF", palette: Array(8).fill("#112233").join(":") }
  const two = lines({ ...header, theme }, [0.5, "o", "a"], [1, "i", "secret"], [1.5, "r", "20x4"], [2, "o", "b"])
  const three = `${lines({ version: 3, term: { cols: 12, rows: 3, theme } })}# a comment\n${lines(
    [0.5, "o", "a"],
    [0.5, "m", ""],
    [0.5, "r", "20x4"],
    [0.5, "o", "b"],
    [0.1, "x", 0],
  )}`
  const cast = Film.read(two)
  expect(cast).toMatchObject({
    size: { cols: 12, rows: 3 },
    theme: { background: "#ffffff", palette: Array(16).fill("#112233") },
    events: [
      { at: 500, output: "a" },
      { at: 1_500, size: { cols: 20, rows: 4 } },
      { at: 2_000, output: "b" },
    ],
    cutAtLine: undefined,
  })
  for (const text of [three, two.replaceAll("\n", "\r\n\r\n"), two.replaceAll("\n", "\r"), two.trim()])
    expect(Film.read(text)).toEqual(cast)
})

it("reads a file that is cut off anywhere after its header, up to there", () => {
  const [start, last] = [lines(header, [0, "o", "a"]), lines([1, "o", 'b\x1b"]'])]
  for (let length = 1; length < last.length - 1; length++)
    for (const filling of ["", "\0\0\0"])
      expect(Film.read(start + last.slice(0, length) + filling)).toMatchObject({ events: [{ at: 0 }], cutAtLine: 3 })
})

it.each([
  ["", "It is empty"],
  ["hello\n", "It is not a recording"],
  ['{\n  "version": 1,\n  "stdout": []\n}', "asciicast version 1"],
  ['{"version": 2, "wid', "Its header is cut off"],
  [lines({ version: 3 }), "Line 1 must give the terminal's columns and rows"],
  [`${lines(header)}[1, "o\n${lines([2, "o", "a"])}`, "Line 2 is not an event"],
  [lines(header, ["1", "o", "a"]), "Line 2 is not an event"],
  [lines(header, [1, "r", "wide"]), "Line 2 must give the terminal's columns and rows"],
  [lines(header, [1, "r", "900x900"]), "Line 2 makes the terminal 900×900. A film shows at most 40000 cells"],
])("refuses %j", (text, words) => expect(() => Film.read(text)).toThrow(words))

it("refuses a film that is too long, unless it is sped up or only its last screen is wanted", async () => {
  const cast = Film.read(lines(header, ...Array.from({ length: 1_000 }, (_, index) => [2 * index, "o", "\x1b[m"])))
  await expect(Film.render(cast, { format: "gif" })).rejects.toThrow("It plays for 34 minutes")
  await Film.render(cast, { format: "html", speed: 2 })
  await Film.render(cast, { format: "png" })
})

it("has a frame for each change, with long pauses shortened, and each only as large as its change", async () => {
  const block = (place: string) => `\x1b[${place}H\x1b[41m \x1b[m`
  const events = [
    [5, "o", `\x1b[?25l${block("1;1")}`],
    [5.5, "o", block("3;10")],
    [6, "o", "\x1b[m"],
    [600, "o", "\x1b[2J"],
  ]
  const frames = await framesOf(lines(header, ...events))
  expect(frames.map(({ delay, at }) => [delay, at(0, 0), at(2, 9)])).toEqual([
    [50, red, background],
    [250, red, red],
    [300, background, background],
  ])
  expect(frames[1]).toMatchObject({ x: 100, y: 50, width: 10, height: 20, size: [140, 80] })
  const brisk = await framesOf(lines({ ...header, idle_time_limit: 0.4 }, ...events), { speed: 2 })
  expect(brisk.map(({ delay }) => delay)).toEqual([20, 40, 300])
})

it("shows no half of a synchronized frame", async () => {
  const events = [
    [0, "o", "\x1b[?25l\x1b[41m "],
    [1, "o", "\x1b[?2026h\x1b[m\x1b[2J"],
    [1.1, "o", "\x1b[H\x1b[41m  \x1b[?2026l"],
  ]
  expect((await framesOf(lines(header, ...events))).map(({ at }) => at(0, 0))).toEqual([red, red])
})

it.each([
  ["text", "\x1b[1;32mok\x1b[0;4m é̖ 日\x1b[m\r\n┌─\x1b[7m⠿x\x1b[0;8mpw\x1b[0;3mi\r\nend", 20],
  [
    "more colours than a GIF holds",
    Array.from({ length: 59 }, (_, n) => `\x1b[38;2;${4 * n};${255 - 3 * n};${(n * 37) % 255}m#`).join(""),
    36,
  ],
])("ends a GIF of %s on the picture that the PNG has", async (_, output, tolerance) => {
  const events = [
    [0, "o", "\x1b[?25l\x1b]11;#303030\x07old\r\ntext"],
    [1, "r", "20x4"],
    [2, "o", `\x1b]111\x07\x1b[2J\x1b[H${output}`],
  ]
  const text = lines(header, ...events)
  const [png, gif] = [pixelsOf(await Film.render(Film.read(text), { format: "png" })), (await framesOf(text)).at(-1)!]
  expect(gif.size).toEqual([png.width, png.height])
  const places = Array.from({ length: 200 * 80 }, (_, n) => [0, 0, n % 200, Math.floor(n / 200)] as const)
  expect(places.filter((place) => png.at(...place) !== background).length).toBeGreaterThan(300)
  // Where two glyphs touch, the PNG blends them and the GIF takes the later.
  const differing = places.filter((place) => distance(png.at(...place), gif.at(...place)) > tolerance)
  expect(differing.length).toBeLessThan(places.length / 200)
})

it("leaves input and hidden text out of a player", async () => {
  const cast = Film.read(lines(header, [0, "i", "typed"], [1, "o", "shown\x1b[8mhunter2"]))
  const page = Buffer.from(await Film.render(cast, { format: "html" })).toString()
  expect([/shown/.test(page), /typed|hunter2/.test(page)]).toEqual([true, false])
})
