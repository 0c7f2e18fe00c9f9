import type { File, FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import * as Runtime from "effect/Runtime"
import * as Scope from "effect/Scope"
import { type Block, endOf } from "../lines/Block.js"
import type { LineStore, StoreOptions } from "../lines/History.js"
import { OpenBlock } from "../lines/OpenBlock.js"
import { decodeUtf8, encodeUtf8 } from "../runtime.js"
import { lastAtOrBefore } from "../sorted.js"

/** Blocks that may wait for the disk before the program is paused. */
const maxUnwritten = 32

/** Where in the file a block is. */
interface Extent extends Pick<Block, "offset" | "count"> {
  readonly position: number
  readonly bytes: number
}

interface DiskOptions extends Pick<StoreOptions, "hold"> {
  readonly fs: FileSystem
  readonly maxBytes: number
  readonly directory: string | undefined
}

/** Opens a file that nothing else can, and that the system frees when this process lets go of it, or dies. */
const openNameless = ({ fs, directory }: DiskOptions): Effect.Effect<File, unknown, Scope.Scope> =>
  Effect.acquireUseRelease(
    fs.makeTempDirectory({ directory, prefix: "ptyard-history-" }),
    (folder) => fs.open(`${folder}/lines`, { flag: "wx+", mode: 0o600 }),
    (folder) => Effect.ignore(fs.remove(folder, { recursive: true })),
  )

/**
 * Lines in one file that is used as a ring, with its index in memory. What is kept is always the newest lines with
 * no hole: whatever cannot be written or read back takes all older lines with it.
 */
export const openDiskStore = (options: DiskOptions): Effect.Effect<LineStore, never, Scope.Scope> =>
  Effect.gen(function* () {
    const runFork = Runtime.runFork(yield* Effect.runtime<never>())
    const fileScope = yield* Scope.make()
    const exclusive = (yield* Effect.makeSemaphore(1)).withPermits(1)
    const written: Array<Extent> = []
    const unwritten: Array<Block> = []
    const open = new OpenBlock()
    let file: File | undefined
    let position = 0
    let end = 0
    let closed = false

    const writeAt = (at: number, block: Block, bytes: Uint8Array) =>
      Effect.gen(function* () {
        // Opened late, so that a session with little output costs no descriptor.
        file ??= yield* Scope.extend(openNameless(options), fileScope)
        const overwritten = written.findLastIndex(
          (old) => old.position < at + bytes.length && at < old.position + old.bytes,
        )
        written.splice(0, overwritten + 1)
        yield* file.seek(at, "start")
        yield* file.writeAll(bytes)
        written.push({ offset: block.offset, count: block.count, position: at, bytes: bytes.length })
        position = at + bytes.length
      })

    const writeOldest = Effect.gen(function* () {
      const block = unwritten[0]
      if (block === undefined) return
      const bytes = encodeUtf8(block.text)
      const places = [position, 0].filter((at) => at + bytes.length <= options.maxBytes)
      // On a full disk the ring turns early, and uses again the space that the file already has.
      yield* Effect.firstSuccessOf([
        ...places.map((at) => writeAt(at, block, bytes)),
        Effect.sync(() => written.splice(0)),
      ])
      unwritten.shift()
      options.hold(unwritten.length >= maxUnwritten)
    }).pipe(exclusive, Effect.uninterruptible)

    const readExtent = (extent: Extent, from: File) =>
      from.seek(extent.position, "start").pipe(
        Effect.andThen(from.readAlloc(extent.bytes)),
        Effect.flatMap(Option.filter((bytes) => bytes.length === extent.bytes)),
        Effect.map((bytes): Block => ({ offset: extent.offset, count: extent.count, text: decodeUtf8(bytes) })),
      )

    const read = (offset: number): Effect.Effect<Block | undefined> =>
      Effect.suspend(() => {
        const index = lastAtOrBefore(written, (extent) => extent.offset, offset)
        const extent = written[index]
        if (file === undefined || extent === undefined || offset >= endOf(extent))
          return Effect.succeed(unwritten.find((block) => offset < endOf(block)) ?? open.peek())
        return Effect.orElse(readExtent(extent, file), () => {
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
        return Scope.close(fileScope, Exit.void)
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
