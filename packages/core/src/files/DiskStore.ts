import * as Effect from "effect/Effect"
import * as Runtime from "effect/Runtime"
import type * as Scope from "effect/Scope"
import { type Block, endOf, joinBlocks } from "../lines/Block.js"
import type { StoreOptions } from "../lines/History.js"
import type { LineStore } from "../lines/LineStore.js"
import { MemoryStore } from "../lines/MemoryStore.js"
import { blockLength, OpenBlock } from "../lines/OpenBlock.js"
import { decodeUtf8 } from "../runtime.js"
import { lastAtOrBefore } from "../sorted.js"
import type { Segment } from "./Segment.js"
import { type EncodedBlocks, withEncoded } from "./withEncoded.js"

export const defaultMaxBytes = 64 * 1_048_576

/** Blocks that may wait for the disk before the program is paused. */
const maxUnwritten = 32

/** A write costs as much as the rest of a block's way, so a flood's blocks go several at a time, up to this many. */
const maxBatch = 8

/** A batch grows by one block for each this many bytes of history, so a small history is written block by block. */
const bytesPerBatched = 524_288

/** A full history loses one segment at a time, and each holds a descriptor. */
const segmentsWhenFull = 4

/** Where on disk a block is. */
interface Extent extends Pick<Block, "offset" | "count"> {
  readonly segment: Segment
  readonly position: number
  readonly bytes: number
}

interface DiskOptions extends StoreOptions {
  readonly maxBytes: number
  /** The offset of the first line that it will be given. */
  readonly firstLine: number
  /** Makes a file for the lines from this offset on. */
  readonly openSegment: (offset: number) => Effect.Effect<Segment, unknown>
  /** Told why lines could not be written. */
  readonly onFault: (cause: unknown) => Effect.Effect<void>
}

export interface DiskStore extends LineStore {
  /** Writes every line that it has been given, however few they are. */
  readonly flush: Effect.Effect<void>
}

/**
 * Lines in a few files, with their index in memory. What is kept is always the newest lines with no hole:
 * whatever cannot be read back takes all older lines with it. While nothing can be written, memory stands in.
 */
export const openDiskStore = (options: DiskOptions): Effect.Effect<DiskStore, never, Scope.Scope> =>
  Effect.gen(function* () {
    const runFork = Runtime.runFork(yield* Effect.runtime<never>())
    const exclusive = (yield* Effect.makeSemaphore(1)).withPermits(1)
    const segments: Array<Segment> = []
    const written: Array<Extent> = []
    const unwritten: Array<Block> = []
    const open = new OpenBlock()
    /** Lines that the disk would not take. They are older than all the others. */
    let inMemory: MemoryStore | undefined
    let memoryEnd = 0
    let end = options.firstLine
    let closed = false
    let lengthSoFar = 0
    /** How many of the newest blocks no write has been started for. */
    let batched = 0

    const dropOldest = Effect.suspend(() => {
      const oldest = segments.shift()
      if (written.length > 0) inMemory = undefined
      written.splice(0, written.findLastIndex(({ segment }) => segment === oldest) + 1)
      return oldest?.discard ?? Effect.void
    })

    const fits = (bytes: number): boolean => segments.reduce((sum, { size }) => sum + size, bytes) <= options.maxBytes

    const append = ({ bytes, parts }: EncodedBlocks): Effect.Effect<void, unknown> =>
      Effect.gen(function* () {
        let segment = segments.at(-1)
        if (!segment?.isSound || segment.size >= options.maxBytes / segmentsWhenFull) {
          // Opened late, so that a session with little output costs no descriptor.
          segment = yield* options.openSegment(parts[0]?.offset ?? end)
          segments.push(segment)
        }
        let position = yield* segment.append(bytes)
        for (const part of parts) {
          const last = written.at(-1)
          // A slow program's lines are flushed a few at a time, and each few must not cost an entry.
          if (last?.segment === segment && last.bytes + part.bytes <= blockLength)
            written[written.length - 1] = { ...last, count: last.count + part.count, bytes: last.bytes + part.bytes }
          else written.push({ ...part, segment, position })
          position += part.bytes
        }
      })

    /**
     * False if the lines could not be written. The oldest are dropped to make room when history is at its limit, and
     * for an `urgent` write also when the disk is full.
     */
    const write = (encoded: EncodedBlocks, urgent = true): Effect.Effect<boolean> =>
      Effect.gen(function* () {
        let fault: unknown
        for (let tries = segments.length + 1; tries > 0; tries--) {
          const outcome = fits(encoded.bytes.length) ? yield* Effect.either(append(encoded)) : undefined
          if (outcome?._tag === "Right") return true
          fault = outcome?.left
          if (segments.at(-1)?.size === 0) yield* segments.pop()?.discard ?? Effect.void
          if (fault !== undefined && !urgent) break
          yield* dropOldest
        }
        if (fault !== undefined) yield* options.onFault(fault)
        return false
      })

    const writeOldest = (count: number): Effect.Effect<void> =>
      Effect.gen(function* () {
        const blocks = unwritten.slice(0, count)
        if (blocks.length === 0) return
        if (!(yield* withEncoded(blocks, write)))
          for (const block of blocks) {
            inMemory ??= new MemoryStore(options.maxOutput)
            inMemory.append(block)
            memoryEnd = endOf(block)
          }
        unwritten.splice(0, blocks.length)
        options.hold(unwritten.length >= maxUnwritten)
      })

    /** Less than a block can wait in memory for a full disk to have room, and is not worth the loss of older lines. */
    const flush = Effect.gen(function* () {
      const rest = open.take()
      if (rest !== undefined) unwritten.push(rest)
      batched = 0
      if (unwritten.length === 0) return
      if (unwritten.reduce((sum, { text }) => sum + text.length, 0) >= blockLength)
        return yield* writeOldest(unwritten.length)
      unwritten.push(joinBlocks(unwritten.splice(0)))
      if (yield* withEncoded(unwritten.slice(), (encoded) => write(encoded, false))) unwritten.shift()
    })

    const readExtent = ({ offset, count, segment, position, bytes }: Extent): Effect.Effect<Block, unknown> =>
      Effect.map(segment.read(position, bytes), (read) => ({ offset, count, text: decodeUtf8(read) }))

    const read = (offset: number): Effect.Effect<Block | undefined> =>
      Effect.suspend(() => {
        if (inMemory !== undefined && Math.max(offset, inMemory.start) < memoryEnd) return inMemory.read(offset)
        const index = lastAtOrBefore(written, (extent) => extent.offset, offset)
        const extent = written[index]
        if (extent === undefined || offset >= endOf(extent))
          return Effect.succeed(unwritten.find((block) => offset < endOf(block)) ?? open.peek())
        return Effect.catchAll(readExtent(extent), (cause) => {
          written.splice(0, index + 1)
          inMemory = undefined
          return Effect.andThen(options.onFault(cause), read(offset))
        })
      })

    yield* Effect.addFinalizer(() =>
      Effect.suspend(() => {
        closed = true
        inMemory = undefined
        written.length = unwritten.length = 0
        open.take()
        options.hold(false)
        return Effect.forEach(segments.splice(0), (segment) => segment.close)
      }).pipe(exclusive),
    )

    return {
      get start() {
        return inMemory?.start ?? (written[0] ?? unwritten[0] ?? open.peek())?.offset ?? end
      },
      append: (block) => {
        end = endOf(block)
        const full = closed ? undefined : open.add(block)
        if (full === undefined) return
        unwritten.push(full)
        lengthSoFar += full.text.length
        options.hold(unwritten.length >= maxUnwritten)
        const segmentBytes = Math.min(lengthSoFar, options.maxBytes / segmentsWhenFull)
        if (++batched < Math.min(maxBatch, segmentBytes / bytesPerBatched)) return
        runFork(exclusive(Effect.uninterruptible(writeOldest(batched))))
        batched = 0
      },
      read: (offset) => exclusive(Effect.uninterruptible(read(offset))),
      flush: exclusive(Effect.uninterruptible(flush)),
    }
  })
