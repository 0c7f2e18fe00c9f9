import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { SystemError } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import { expect, it } from "@effect/vitest"
import { DiskRecords } from "@ptyard/core/files"
import { arbitraries } from "@ptyard/testing"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as TestClock from "effect/TestClock"
import * as fc from "fast-check"
import { eventually } from "../../../test/eventually.js"
import { runs } from "../../../test/long.js"
import { allLines, finish, ids, registry, run, seed } from "./rig.js"

const folder = Effect.acquireRelease(
  Effect.sync(() => fs.mkdtempSync(join(tmpdir(), "ptyard-test-"))),
  (path) => Effect.sync(() => fs.rmSync(path, { recursive: true })),
)

const quiet = Logger.remove(Logger.defaultLogger)

const host = (directory, limits = {}, files = NodeFileSystem.layer, rules = {}) =>
  registry(rules, { raw: true }, Layer.provide(DiskRecords.layer(directory, limits), files)).pipe(Effect.provide(quiet))

const counted = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => String(from + index))
const printed = (lines) => `${lines.join("\r\n")}\r\n`
const notice = expect.stringContaining("the end of this output is missing")

const pathsIn = (directory) =>
  fs.readdirSync(directory, { recursive: true, encoding: "utf8" }).map((name) => join(directory, name))
const filesIn = (directory) => pathsIn(directory).filter((path) => fs.statSync(path).isFile())
/** Not by `filesIn`: a save that is under way may rename a file between the listing and its `stat`. */
const fileIn = (directory, name) => pathsIn(directory).find((path) => path.endsWith(name))

/** A host that prints in a session named dev, and then closes. */
const leave = (directory, output, spawn = {}, limits = {}, files = NodeFileSystem.layer) =>
  Effect.gen(function* () {
    const { session, program } = yield* (yield* host(directory, limits, files)).start({ name: "dev", ...spawn })
    yield* program.write(output)
    return yield* allLines(session)
  }).pipe(Effect.scoped)

const linesIn = (directory, name = "dev") =>
  Effect.scoped(Effect.flatMap(host(directory), ({ owner }) => Effect.flatMap(owner.get(name), allLines)))

it("gives the next host, and the one after it, exactly the lines that there were", () =>
  fc.assert(
    fc.asyncProperty(arbitraries.output, arbitraries.size, fc.boolean(), (output, size, keepTabs) =>
      run(
        Effect.gen(function* () {
          const directory = yield* folder
          const lines = yield* leave(directory, output, { size, keepTabs })
          expect([yield* linesIn(directory), yield* linesIn(directory)]).toEqual([lines, lines])
        }),
      ),
    ),
    { seed, numRuns: runs(10) },
  ))

it.scoped("has stored each line within a second, with no end of the program or of the host", () =>
  Effect.gen(function* () {
    const [directory, copy] = [yield* folder, yield* folder]
    const { session, program } = yield* (yield* host(directory)).start({ name: "dev" })
    yield* program.write(`${printed(counted(1, 100))}Continue?`)
    yield* session.lines()
    yield* TestClock.adjust(900)
    const screen = fileIn(directory, "screen.json")
    yield* Effect.promise(() => eventually(() => expect(fs.readFileSync(screen, "utf8")).toContain("Continue?")))
    fs.cpSync(directory, copy, { recursive: true })
    expect(yield* linesIn(copy)).toEqual([...counted(1, 100), "Continue?"])
  }),
)

it.scopedLive("keeps how each session ended, and forgets those that were removed or replaced", () =>
  Effect.gen(function* () {
    const directory = yield* folder
    const before = yield* Effect.gen(function* () {
      const { owner, sessions, start } = yield* host(directory)
      yield* finish(yield* start({ name: "again" }))
      yield* finish(yield* start({ name: "again", replaceFinished: true, args: ["2"], tags: { a: "b" } }))
      yield* (yield* start({ name: "killed", title: "Mine" })).session.kill
      yield* (yield* start({ name: "removed" })).session.remove
      yield* start({ name: "running", screen: "off" })
      const bob = yield* sessions.forOwner("bob")
      yield* Effect.andThen(start({}, bob), bob.close)
      return yield* owner.list
    }).pipe(Effect.scoped)
    expect(fs.readdirSync(directory)).toHaveLength(3)
    const { owner, sessions } = yield* host(directory)
    const expected = before.map((info) => ({ ...info, pid: null, status: info.status.replace("running", "lost") }))
    expect([yield* sessions.owners, new Set(yield* owner.list)]).toEqual([["alice"], new Set(expected)])
    expect((yield* Effect.flip((yield* owner.get("running")).exit)).message).toContain("running was lost")
  }),
)

it.scopedLive("stores no variable's value, asks for the spawn's own by name, and takes the rest from the caller", () =>
  Effect.gen(function* () {
    const directory = yield* folder
    const variables = { env: { TOKEN: "secret-1", PORT: "secret-2" }, baseEnvironment: { KEY: "secret-3" } }
    yield* leave(directory, printed(counted(1, 100)), { args: ["-x"], ...variables })
    for (const file of filesIn(directory)) {
      expect(fs.readFileSync(file, "utf8")).not.toContain("secret")
      expect([file, join(file, "..")].map((path) => fs.statSync(path).mode & 0o777)).toEqual([0o600, 0o700])
    }
    yield* Effect.gen(function* () {
      const { owner, fake } = yield* host(directory)
      const session = yield* owner.get("dev")
      expect((yield* Effect.flip(session.restart({ env: { PORT: "1" } }))).message).toMatch(/ TOKEN\b(?!.*PORT)/)
      yield* session.restart({ env: { TOKEN: "a", PORT: "b" }, callerEnvironment: { KEY: "c" } })
      const program = fake.process((yield* session.info).pid)
      expect(program.spec).toMatchObject({ command: "app", args: ["-x"], env: { TOKEN: "a", PORT: "b", KEY: "c" } })
      yield* program.write(printed(counted(101, 50_000)))
      expect(yield* allLines(session)).toEqual(counted(1, 50_000))
    }).pipe(Effect.scoped)
    expect(yield* linesIn(directory)).toEqual(counted(1, 50_000))
  }),
)

it.scopedLive("holds a record to its size through many hosts, and counts the lines that went", () =>
  Effect.gen(function* () {
    const [directory, limits] = [yield* folder, { maxBytes: 200_000 }]
    yield* leave(directory, "")
    for (let last = 20_000; last <= 80_000; last += 20_000)
      yield* Effect.gen(function* () {
        const { owner, fake } = yield* host(directory, limits)
        const session = yield* owner.get("dev")
        yield* session.restart()
        yield* fake.process((yield* session.info).pid).write(printed(counted(last - 19_999, last)))
        yield* session.lines()
      }).pipe(Effect.scoped)
    const lines = filesIn(directory).filter((path) => path.endsWith(".txt"))
    expect(lines.reduce((sum, path) => sum + fs.statSync(path).size, 0)).toBeLessThanOrEqual(200_000)
    const page = yield* (yield* (yield* host(directory)).owner.get("dev")).lines({ limit: 100_000 })
    expect(page.dropped).toSatisfy((dropped) => dropped > 40_000 && dropped < 65_000)
    expect(page.lines).toEqual(counted(page.dropped + 1, 80_000).map((text) => ({ number: Number(text), text })))
  }),
)

it.scopedLive.each([
  ["in a line", "lines-0.txt", 22, 10],
  ["between two lines", "lines-0.txt", 21, 10],
  ["before its first line", "lines-0.txt", 0, 0],
  ["in its screen", "screen.json", 9, 77],
])("opens a record that is torn %s, and says once that its end is missing", ([, name, bytes, kept]) =>
  Effect.gen(function* () {
    const directory = yield* folder
    yield* leave(directory, printed(counted(1, 100)))
    fs.truncateSync(fileIn(directory, name), bytes)
    const expected = [...counted(1, kept), notice]
    expect([yield* linesIn(directory), yield* linesIn(directory)]).toEqual([expected, expected])
  }),
)

it.scopedLive("loses only the end of a record on a full disk, and says so, while the session reads on", () =>
  Effect.gen(function* () {
    const directory = yield* folder
    const full = Effect.fail(new SystemError({ reason: "Unknown", module: "FileSystem", method: "write" }))
    let room = 100_000
    const ifRoom = (length, write) =>
      Effect.suspend(() => {
        room -= length
        return length === 0 || room >= 0 ? write : full
      })
    const filling = Layer.effect(
      FileSystem,
      Effect.map(FileSystem, (real) => ({
        ...real,
        writeFileString: (path, text, options) => ifRoom(text.length, real.writeFileString(path, text, options)),
        open: (...args) =>
          Effect.map(real.open(...args), (file) =>
            Object.assign(Object.create(file), { writeAll: (bytes) => ifRoom(bytes.length, file.writeAll(bytes)) }),
          ),
      })),
    ).pipe(Layer.provide(NodeFileSystem.layer))
    yield* Effect.gen(function* () {
      const { session, program } = yield* (yield* host(directory, {}, filling)).start({ name: "dev" })
      for (let last = 5_000; last <= 50_000; last += 5_000) yield* program.write(printed(counted(last - 4_999, last)))
      expect((yield* session.lines({ offset: -1 })).lines).toEqual([{ number: 50_000, text: "50000" }])
    }).pipe(Effect.scoped)
    const lines = yield* linesIn(directory)
    expect(lines.length).toSatisfy((count) => count > 5_000 && count < 20_000)
    expect(lines).toEqual([...counted(1, lines.length - 1), notice])
  }),
)

it.scopedLive("drops the records that changed longest ago, by age and by count, but never ages a running one", () =>
  Effect.gen(function* () {
    const directory = yield* folder
    yield* Effect.gen(function* () {
      const { start } = yield* host(directory)
      for (const name of ["31", "29", "2"]) yield* finish(yield* start({ name }))
      yield* start({ name: "90" })
    }).pipe(Effect.scoped)
    for (const file of filesIn(directory).filter((path) => path.endsWith("terminal.json"))) {
      const time = Date.now() / 1_000 - 86_400 * JSON.parse(fs.readFileSync(file, "utf8")).id
      fs.utimesSync(join(file, ".."), time, time)
    }
    const found = (limits) => Effect.scoped(Effect.flatMap(host(directory, limits), ({ owner }) => ids(owner)))
    expect((yield* found({})).sort()).toEqual(["2", "29", "90"])
    expect((yield* found({ count: 2 })).sort()).toEqual(["2", "90"])
    expect(fs.readdirSync(directory)).toHaveLength(2)
  }),
)

it.scopedLive("keeps every lost session, however few finished ones the rules keep", () =>
  Effect.gen(function* () {
    const directory = yield* folder
    const open = host(directory, {}, NodeFileSystem.layer, { finished: { keepLast: 1 } })
    yield* Effect.scoped(Effect.flatMap(open, ({ start }) => Effect.all([start(), start(), start()])))
    expect(yield* ids((yield* open).owner)).toHaveLength(3)
  }),
)

it.scopedLive("leaves alone a record of a later version, and files that are no records", () =>
  Effect.gen(function* () {
    const directory = yield* folder
    yield* leave(directory, "text")
    const facts = fileIn(directory, "terminal.json")
    fs.writeFileSync(facts, fs.readFileSync(facts, "utf8").replace('"version":1', '"version":2'))
    fs.mkdirSync(join(directory, "notes"))
    expect([yield* ids((yield* host(directory)).owner), fs.readdirSync(directory).length]).toEqual([[], 2])
  }),
)
