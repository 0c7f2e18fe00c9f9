import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Runtime from "effect/Runtime"
import type * as Scope from "effect/Scope"
import { type Block, endOf } from "../lines/Block.js"
import type { LineStore, StoreOptions } from "../lines/History.js"
import { OpenBlock } from "../lines/OpenBlock.js"
import { decodeUtf8, encodeUtf8 } from "../runtime.js"
import { lastAtOrBefore } from "../sorted.js"
import { Segment } from "./Segment.js"

/** Blocks that may wait for the disk before the program is paused. */
const maxUnwritten = 32

/** A full history loses one segment at a time, and each holds a descriptor. */
const segmentsWhenFull = 4

/** Where on disk a block is. */
interface Extent extends Pick<Block, "offset" | "count"> {
  readonly segment: Segment
  readonly position: number
  readonly bytes: number
}

interface DiskOptions extends Pick<StoreOptions, "hold"> {
  readonly fs: FileSystem
  readonly maxBytes: number
  readonly directory: string | undefined
}

/**
 * Lines in a few files, with their index in memory. What is kept is always the newest lines with no hole:
 * whatever cannot be written or read back takes all older lines with it.
 */
export const openDiskStore = (options: DiskOptions): Effect.Effect<LineStore, never, Scope.Scope> =>
  Effect.gen(function* () {
    const runFork = Runtime.runFork(yield* Effect.runtime<never>())
    const exclusive = (yield* Effect.makeSemaphore(1)).withPermits(1)
    const segments: Array<Segment> = []
    const written: Array<Extent> = []
    const unwritten: Array<Block> = []
    const open = new OpenBlock()
    let end = 0
    let closed = false

    const dropOldest = Effect.suspend(() => {
      const oldest = segments.shift()
      written.splice(0, written.findLastIndex(({ segment }) => segment === oldest) + 1)
      return oldest?.close ?? Effect.void
    })

    const fits = (bytes: number): boolean => segments.reduce((sum, { size }) => sum + size, bytes) <= options.maxBytes

    const append = ({ offset, count }: Block, bytes: Uint8Array): Effect.Effect<void, unknown> =>
      Effect.gen(function* () {
        let segment = segments.at(-1)
        if (!segment?.isSound || segment.size >= options.maxBytes / segmentsWhenFull) {
          // Opened late, so that a session with little output costs no descriptor.
          segment = yield* Segment.open(options.fs, options.directory)
          segments.push(segment)
        }
        const position = yield* segment.append(bytes)
        written.push({ offset, count, segment, position, bytes: bytes.length })
      })

    const writeOldest = Effect.gen(function* () {
      const block = unwritten[0]
      if (block === undefined) return
      const bytes = encodeUtf8(block.text)
      // On a full disk as at the limit, old lines make room. Once none are left, the block itself is given up.
      for (let tries = segments.length + 1; tries > 0; tries--) {
        if (fits(bytes.length) && (yield* Effect.isSuccess(append(block, bytes)))) break
        if (segments.at(-1)?.size === 0) yield* segments.pop()?.close ?? Effect.void
        yield* dropOldest
      }
      unwritten.shift()
      options.hold(unwritten.length >= maxUnwritten)
    }).pipe(exclusive, Effect.uninterruptible)

    const readExtent = ({ offset, count, segment, position, bytes }: Extent): Effect.Effect<Block, unknown> =>
      Effect.map(segment.read(position, bytes), (read) => ({ offset, count, text: decodeUtf8(read) }))

    const read = (offset: number): Effect.Effect<Block | undefined> =>
      Effect.suspend(() => {
        const index = lastAtOrBefore(written, (extent) => extent.offset, offset)
        const extent = written[index]
        if (extent === undefined || offset >= endOf(extent))
          return Effect.succeed(unwritten.find((block) => offset < endOf(block)) ?? open.peek())
        return Effect.orElse(readExtent(extent), () => {
          written.splice(0, index + 1)
          return read(offset)
        })
      })

    yield* Effect.addFinalizer(() =>
      Effect.suspend(() => {
        closed = true
        written.length = unwritten.length = 0
        open.take()
        options.hold(false)
        return Effect.forEach(segments.splice(0), (segment) => segment.close)
      }).pipe(exclusive),
    )

    return {
      get start() {
        return (written[0] ?? unwritten[0] ?? open.peek())?.offset ?? end
      },
      append: (block) => {
        end = endOf(block)
        const full = closed ? undefined : open.add(block)
        if (full === undefined) return
        unwritten.push(full)
        options.hold(unwritten.length >= maxUnwritten)
        runFork(writeOldest)
      },
      read: (offset) => exclusive(Effect.uninterruptible(read(offset))),
    }
  })
