import { FileSystem } from "@effect/platform/FileSystem"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { randomHex } from "../runtime.js"
import { type FoundRecord, RecordedCommands, RecordedFacts, RecordedScreen, Records } from "../session/Records.js"
import { logFault } from "../telemetry.js"
import { defaultMaxBytes } from "./DiskStore.js"
import { EarlierLines, type LinesFile } from "./EarlierLines.js"
import { type FolderOptions, RecordFolder, recordFiles, replace, textOf } from "./RecordFolder.js"

/** What a host keeps of the records that it finds. Those that changed longest ago go first. */
export interface RecordLimits {
  readonly count: number
  readonly bytes: number
  /** Since the session ended, or was found lost. */
  readonly days: number
}

const defaultLimits: RecordLimits = { count: 1_024, bytes: 2 ** 30, days: 30 }

const idDigits = 16
const folderName = new RegExp(`^[0-9a-f]{${idDigits}}$`)

/** A record's folder, before its lines are read. */
interface Survey {
  readonly path: string
  readonly names: ReadonlyArray<string>
  /** Undefined if they are torn, or of a later version. */
  readonly facts: RecordedFacts | undefined
  readonly lines: ReadonlyArray<LinesFile>
  readonly changedAt: number
}

const readJson = <A, I>(fs: FileSystem, path: string, schema: Schema.Schema<A, I>): Effect.Effect<A | undefined> =>
  fs.readFileString(path).pipe(
    Effect.flatMap(Schema.decode(Schema.parseJson(schema))),
    Effect.orElseSucceed(() => undefined),
  )

const survey = (fs: FileSystem, path: string): Effect.Effect<Survey, unknown> =>
  Effect.gen(function* () {
    const names = yield* fs.readDirectory(path)
    const lines: Array<LinesFile> = []
    for (const name of names) {
      const [offset, file] = [recordFiles.offsetIn(name), `${path}/${name}`]
      if (offset >= 0) lines.push({ path: file, offset, bytes: Number((yield* fs.stat(file)).size) })
    }
    return {
      path,
      names,
      facts: yield* readJson(fs, `${path}/${recordFiles.facts}`, RecordedFacts),
      lines: lines.sort((one, other) => one.offset - other.offset),
      changedAt: Number(Option.getOrElse((yield* fs.stat(path)).mtime, () => 0)),
    }
  })

/** Those within the limits. A crash just after a name was used again leaves two records of it, and the newer stays. */
const withinLimits = (all: ReadonlyArray<Survey>, limits: RecordLimits, now: number): Array<Survey> => {
  const changedAt = (one: Survey): number => (one.facts?.state === "running" ? now : one.changedAt)
  const keyOf = ({ facts, path }: Survey): string => (facts === undefined ? path : `${facts.id} ${facts.owner}`)
  const byAge = all.toSorted((one, other) => (one.facts?.createdAt ?? 0) - (other.facts?.createdAt ?? 0))
  const newestOfEach = new Set(new Map(byAge.map((one) => [keyOf(one), one])).values())
  const kept = new Set<Survey>()
  let bytes = 0
  for (const one of [...newestOfEach].reverse().sort((one, other) => changedAt(other) - changedAt(one))) {
    const size = one.lines.reduce((sum, file) => sum + file.bytes, 0)
    const isRecent = now - changedAt(one) <= limits.days * 86_400_000
    if (!isRecent || kept.size >= limits.count || bytes + size > limits.bytes) continue
    kept.add(one)
    bytes += size
  }
  return byAge.filter((one) => kept.has(one))
}

const open = (
  options: FolderOptions,
  { path, names, lines }: Survey,
  facts: RecordedFacts,
): Effect.Effect<FoundRecord, unknown> =>
  Effect.gen(function* () {
    const { fs } = options
    const screen = yield* readJson(fs, `${path}/${recordFiles.screen}`, RecordedScreen)
    const earlier = (yield* EarlierLines.open(fs, lines)) ?? EarlierLines.none(fs, screen?.offset ?? 0)
    // History is written more often than the screen, so it may hold some of the screen's lines by now.
    const follows = screen !== undefined && screen.offset <= earlier.end
    const onScreen = follows ? screen.lines.slice(earlier.end - screen.offset) : []
    const isCut = !follows || names.includes(recordFiles.cut) || (earlier.isTorn && onScreen.length === 0)
    const folder = new RecordFolder(options, path, earlier, isCut)
    return {
      facts,
      screen: { offset: earlier.end, lines: onScreen },
      commands: (yield* readJson(fs, `${path}/${recordFiles.commands}`, RecordedCommands)) ?? [],
      isCut,
      history: folder.history,
      save: (recorded) => folder.save(recorded),
      remove: folder.remove,
    }
  })

const list = (options: FolderOptions, directory: string, limits: RecordLimits): Records["Type"]["list"] =>
  Effect.gen(function* () {
    const { fs } = options
    const orSkip = <A>(path: string, read: Effect.Effect<A, unknown>): Effect.Effect<Array<A>> =>
      Effect.matchEffect(read, {
        onSuccess: (value) => Effect.succeed([value]),
        onFailure: (cause) => Effect.as(logFault(`The record ${path} cannot be read`, cause), []),
      })
    const names = (yield* orSkip(directory, fs.readDirectory(directory))).flat()
    const paths = names.filter((name) => folderName.test(name)).map((name) => `${directory}/${name}`)
    const all = (yield* Effect.forEach(paths, (path) => orSkip(path, survey(fs, path)), { concurrency: 8 })).flat()
    // A crash in the middle of making a record, or of deleting one, leaves a folder with no facts.
    const whole = all.filter(({ names }) => names.includes(recordFiles.facts))
    const kept = new Set(withinLimits(whole, limits, yield* Clock.currentTimeMillis))
    for (const one of all) if (!kept.has(one)) yield* Effect.ignore(fs.remove(one.path, { recursive: true }))
    const byOwner = new Map<string, Array<Effect.Effect<Array<FoundRecord>>>>()
    for (const one of kept) {
      const { path, facts } = one
      if (facts === undefined) {
        yield* logFault(`The record ${path} cannot be read`, `its ${recordFiles.facts} is torn, or of a later release`)
        continue
      }
      // A record's age counts from its last change, and a program may have run for weeks in silence.
      if (facts.state === "running")
        yield* Effect.ignore(replace(fs, `${path}/${recordFiles.facts}`, textOf({ ...facts, state: "lost" })))
      byOwner.set(facts.owner, [...(byOwner.get(facts.owner) ?? []), orSkip(path, open(options, one, facts))])
    }
    const readAll = (reads: Array<Effect.Effect<Array<FoundRecord>>>) =>
      Effect.map(Effect.all(reads, { concurrency: 4 }), (found) => found.flat())
    return new Map([...byOwner].map(([owner, reads]) => [owner, readAll(reads)]))
  })

/** `Records` in files. */
export const DiskRecords = {
  /**
   * Keeps a private folder for each session under `directory`, which must exist, and which only one host may use at a
   * time. Each has up to `maxBytes` (64 MiB) of lines.
   */
  layer: (
    directory: string,
    { maxBytes = defaultMaxBytes, ...limits }: Partial<RecordLimits & { readonly maxBytes: number }> = {},
  ): Layer.Layer<Records, never, FileSystem> =>
    Layer.effect(
      Records,
      Effect.map(FileSystem, (fs) => {
        let hasWarned = false
        const onFault = (cause: unknown): Effect.Effect<void> => {
          if (hasWarned) return Effect.void
          hasWarned = true
          return logFault(`Records cannot be written in ${directory}, so a crash would cost their ends`, cause)
        }
        const options = { fs, maxBytes, onFault }
        return {
          list: list(options, directory, { ...defaultLimits, ...limits }),
          create: () => new RecordFolder(options, `${directory}/${randomHex(idDigits)}`, EarlierLines.none(fs, 0)),
        }
      }),
    ),
}
