import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import type { History } from "../lines/History.js"
import type { LineStore } from "../lines/LineStore.js"
import type { Recorded, SessionRecord } from "../session/Records.js"
import { type DiskStore, openDiskStore } from "./DiskStore.js"
import type { EarlierLines } from "./EarlierLines.js"
import { Segment } from "./Segment.js"

/** The files of a record. Each of the lines' files has the offset of its first line in its name. */
export const recordFiles = {
  facts: "terminal.json",
  screen: "screen.json",
  /** Only for a shell that has run one. */
  commands: "history.json",
  /** An empty file, which even a full disk takes. It is there while the others are out of date. */
  cut: "cut",
  lines: (offset: number): string => `lines-${offset}.txt`,
  offsetIn: (name: string): number => Number(/^lines-(\d+)\.txt$/.exec(name)?.[1]),
} as const

export const textOf = (value: object): string => `${JSON.stringify(value)}\n`

/** Replaces a file whole, or not at all. */
export const replace = (fs: FileSystem, path: string, text: string): Effect.Effect<void, unknown> =>
  Effect.andThen(fs.writeFileString(`${path}.new`, text, { mode: 0o600 }), fs.rename(`${path}.new`, path))

export interface FolderOptions {
  readonly fs: FileSystem
  readonly maxBytes: number
  /** Told why something could not be written. */
  readonly onFault: (cause: unknown) => Effect.Effect<void>
}

/** The earlier hosts' lines and then this host's. Once some of this host's are dropped, all the earlier ones are too. */
const joined = (earlier: EarlierLines, later: LineStore): LineStore => ({
  get start() {
    return later.start > earlier.end ? later.start : earlier.start
  },
  append: (block) => later.append(block),
  read: (offset) =>
    Effect.suspend(() =>
      offset >= earlier.end || later.start > earlier.end
        ? later.read(offset)
        : Effect.flatMap(earlier.read(offset), (block) => (block ? Effect.succeed(block) : later.read(earlier.end))),
    ),
})

/** Writes one session's record. History's own files are the record's lines, so a flood is written only once. */
export class RecordFolder implements SessionRecord {
  readonly #options: FolderOptions
  readonly #path: string
  readonly #earlier: EarlierLines
  /** What each of the small files holds. */
  readonly #texts = new Map<string, string>()
  /** This host's files of lines, oldest first. History has no more use for those that are spent. */
  #segments: Array<{ readonly segment: Segment; readonly path: string; isSpent: boolean }> = []
  /** Some of this host's lines have been deleted, so the earlier hosts' would be followed by a hole. */
  #hasLostLines = false
  #store: DiskStore | undefined
  /** The file `cut` may be there, for the next whole save to remove. */
  #mayBeCut: boolean

  constructor(options: FolderOptions, path: string, earlier: EarlierLines, isCut = false) {
    this.#options = options
    this.#path = path
    this.#earlier = earlier
    this.#mayBeCut = isCut
  }

  readonly history: History["Type"] = {
    open: (offered) => {
      const { maxBytes, onFault } = this.#options
      const own = { maxBytes, onFault, firstLine: this.#earlier.end, openSegment: this.#openSegment }
      return Effect.map(openDiskStore({ ...offered, ...own }), (store) => {
        this.#store = store
        return joined(this.#earlier, store)
      })
    },
  }

  /** The facts go last, since a folder without them is no record. */
  save({ facts, screen, commands }: Recorded): Effect.Effect<void> {
    const { fs, onFault } = this.#options
    const cut = `${this.#path}/${recordFiles.cut}`
    const write = Effect.gen(this, function* () {
      yield* this.#put(recordFiles.screen, screen)
      if (commands.length > 0) yield* this.#put(recordFiles.commands, commands)
      yield* this.#put(recordFiles.facts, facts)
      if (this.#mayBeCut) yield* fs.remove(cut, { force: true })
      this.#mayBeCut = false
    })
    const markCut = (cause: unknown) => {
      this.#mayBeCut = true
      return Effect.andThen(Effect.ignore(fs.writeFileString(cut, "", { mode: 0o600 })), onFault(cause))
    }
    return Effect.gen(this, function* () {
      yield* this.#store?.flush ?? Effect.void
      yield* this.#sweep()
      yield* Effect.catchAll(this.#inFolder(write), markCut)
    })
  }

  get remove(): Effect.Effect<void> {
    const { fs, onFault } = this.#options
    return Effect.catchAll(fs.remove(this.#path, { recursive: true, force: true }), onFault)
  }

  /** Makes the folder if an action finds none: at first, and after somebody has deleted it. */
  #inFolder<A>(action: Effect.Effect<A, unknown>): Effect.Effect<A, unknown> {
    const startAfresh = Effect.sync(() => {
      this.#texts.clear()
      for (const { segment } of this.#segments) segment.isSound = false
    })
    const make = Effect.andThen(this.#options.fs.makeDirectory(this.#path, { mode: 0o700 }), startAfresh)
    return Effect.catchAll(action, () => Effect.andThen(Effect.ignore(make), action))
  }

  #put(name: string, value: object): Effect.Effect<void, unknown> {
    const text = textOf(value)
    if (this.#texts.get(name) === text) return Effect.void
    return Effect.tap(replace(this.#options.fs, `${this.#path}/${name}`, text), () => void this.#texts.set(name, text))
  }

  readonly #openSegment = (offset: number): Effect.Effect<Segment, unknown> => {
    const { fs } = this.#options
    const path = `${this.#path}/${recordFiles.lines(offset)}`
    const onSpent = Effect.suspend(() => {
      for (const file of this.#segments) if (file.path === path) file.isSpent = true
      return this.#sweep()
    })
    // A crash may have left a file of this name, with no whole line in it.
    const open = Effect.andThen(fs.remove(path, { force: true }), Segment.named(fs, path, onSpent))
    return Effect.tap(this.#inFolder(open), (segment) => void this.#segments.push({ segment, path, isSpent: false }))
  }

  /** Deletes the lines that history has let go. On a full disk it lets go of all, and the newest file then stays. */
  #sweep(): Effect.Effect<void> {
    const { fs, maxBytes } = this.#options
    const newest = this.#segments.findLast(({ segment }) => segment.size > 0)
    const spent = this.#segments.filter((file) => file.isSpent && file !== newest)
    this.#segments = this.#segments.filter((file) => !spent.includes(file))
    this.#hasLostLines ||= spent.some(({ segment }) => segment.size > 0)
    const room = this.#hasLostLines ? 0 : this.#segments.reduce((left, { segment }) => left - segment.size, maxBytes)
    const deletions = spent.map(({ path }) => Effect.ignore(fs.remove(path)))
    return Effect.all([this.#earlier.trimTo(room), ...deletions], { discard: true })
  }
}
