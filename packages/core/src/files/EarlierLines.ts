import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { type Block, endOf } from "../lines/Block.js"
import { blockLength } from "../lines/OpenBlock.js"
import { decodeUtf8 } from "../runtime.js"
import { lastAtOrBefore } from "../sorted.js"

const newline = 0x0a

/** A file of whole lines in UTF-8, and perhaps the torn start of one more. */
export interface LinesFile {
  readonly path: string
  /** The offset of its first line. */
  readonly offset: number
  readonly bytes: number
}

/** Where in a file a block is. */
interface Extent extends Pick<Block, "offset" | "count"> {
  readonly position: number
  readonly bytes: number
}

/** Cuts a file's whole lines into blocks, up to the line at `end`. */
const extentsIn = (bytes: Uint8Array, first: number, end: number): Array<Extent> => {
  const extents: Array<Extent> = []
  let [offset, count, position, afterLine] = [first, 0, 0, 0]
  const close = (): void => {
    if (count > 0) extents.push({ offset, count, position, bytes: afterLine - position })
    offset += count
    count = 0
    position = afterLine
  }
  for (let index = 0; index < bytes.length && offset + count < end; index++) {
    if (bytes[index] !== newline) continue
    count++
    afterLine = index + 1
    if (afterLine - position >= blockLength) close()
  }
  close()
  return extents
}

/** The lines that earlier hosts wrote in a record. Only the last file is read before somebody asks for its lines. */
export class EarlierLines {
  /** The offset after the last whole line. */
  readonly end: number
  /** Part of a line follows the last whole one. */
  readonly isTorn: boolean
  readonly #fs: FileSystem
  readonly #files: Array<LinesFile>
  readonly #extents = new Map<LinesFile, ReadonlyArray<Extent>>()

  private constructor(fs: FileSystem, files: Array<LinesFile>, end: number, isTorn: boolean) {
    this.#fs = fs
    this.#files = files
    this.end = end
    this.isTorn = isTorn
  }

  static none(fs: FileSystem, end: number): EarlierLines {
    return new EarlierLines(fs, [], end, false)
  }

  /** `files` are in order. Undefined if there is none. */
  static open(fs: FileSystem, files: ReadonlyArray<LinesFile>): Effect.Effect<EarlierLines | undefined, unknown> {
    const last = files.at(-1)
    if (last === undefined) return Effect.succeed(undefined)
    return Effect.map(fs.readFile(last.path), (bytes) => {
      const extents = extentsIn(bytes, last.offset, Infinity)
      const end = endOf(extents.at(-1) ?? { offset: last.offset, count: 0 })
      const withLines = files.filter(({ offset }) => offset < end)
      const lines = new EarlierLines(fs, withLines, end, bytes.at(-1) !== newline && bytes.length > 0)
      lines.#extents.set(last, extents)
      return lines
    })
  }

  get start(): number {
    return this.#files[0]?.offset ?? this.end
  }

  /** Deletes the oldest files, until the rest have at most this many bytes. */
  trimTo(maxBytes: number): Effect.Effect<void> {
    const dropped: Array<LinesFile> = []
    while (this.#files.reduce((sum, { bytes }) => sum + bytes, 0) > Math.max(0, maxBytes))
      dropped.push(...this.#files.splice(0, 1))
    return Effect.forEach(dropped, ({ path }) => Effect.ignore(this.#fs.remove(path)), { discard: true })
  }

  /** As `LineStore.read`. Lines have no hole, so a file that is short or unreadable takes all older ones with it. */
  read(offset: number): Effect.Effect<Block | undefined> {
    return Effect.suspend(() => {
      const file = this.#files[lastAtOrBefore(this.#files, (one) => one.offset, offset)]
      if (file === undefined) return Effect.succeed(undefined)
      return Effect.catchAll(this.#readIn(file, offset), () => {
        this.#files.splice(0, this.#files.indexOf(file) + 1)
        return this.read(offset)
      })
    })
  }

  #readIn(file: LinesFile, wanted: number): Effect.Effect<Block, unknown> {
    return Effect.gen(this, function* () {
      const end = this.#files[this.#files.indexOf(file) + 1]?.offset ?? this.end
      const extents = this.#extents.get(file) ?? extentsIn(yield* this.#fs.readFile(file.path), file.offset, end)
      this.#extents.set(file, extents)
      const last = extents.at(-1)
      if (last === undefined || endOf(last) < end) return yield* Effect.fail("short")
      const { offset, count, position, bytes } = extents[lastAtOrBefore(extents, (one) => one.offset, wanted)] ?? last
      const opened = yield* this.#fs.open(file.path)
      yield* opened.seek(position, "start")
      const read = yield* Option.filter(yield* opened.readAlloc(bytes), ({ length }) => length === bytes)
      return { offset, count, text: decodeUtf8(read) }
    }).pipe(Effect.scoped)
  }
}
