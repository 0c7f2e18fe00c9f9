import { mkdtempSync, readdirSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { SystemError } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import { describe, expect, it } from "@effect/vitest"
import { DiskHistory } from "@ptyard/core/files"
import { arbitraries } from "@ptyard/testing"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import * as fc from "fast-check"
import { runs } from "../../../test/long.js"
import { allLines, rawSession, run, seed, texts } from "./rig.js"

const numbers = (count) => Array.from({ length: count }, (_, index) => `${index + 1}\r\n`).join("")

const printed = (output, rules = {}, services = Layer.empty) =>
  Effect.gen(function* () {
    const { session, program } = yield* rawSession(rules, services)
    yield* program.write(output)
    program.exit()
    yield* session.exit
    return session
  })

/** Pages through a session of `numbers`, checks each line against its number, and gives the first that was kept. */
const checkKept = (session, total) =>
  Effect.gen(function* () {
    let [offset, first] = [0, 1]
    while (offset !== undefined) {
      const page = yield* session.lines({ offset, limit: 50_000 })
      if (page.dropped > 0) first = offset + page.dropped + 1
      expect(
        page.lines.find(
          ({ number, text }, index) => text !== `${number}` || number !== offset + page.dropped + index + 1,
        ),
      ).toBeUndefined()
      if (page.nextOffset === undefined) expect(page.lines.at(-1).number).toBe(total)
      offset = page.nextOffset
    }
    return first
  })

it("gives pages that join into the whole", () =>
  fc.assert(
    fc.asyncProperty(arbitraries.output, arbitraries.size, fc.integer({ min: 1, max: 9 }), (output, size, limit) =>
      run(
        Effect.gen(function* () {
          const session = yield* printed(output, { size })
          const joined = []
          for (let offset = 0; offset !== undefined; ) {
            const page = yield* session.lines({ offset, limit })
            joined.push(...texts(page))
            offset = page.nextOffset
          }
          const whole = yield* allLines(session)
          expect(joined).toEqual(whole)
          expect(texts(yield* session.lines({ offset: -limit }))).toEqual(whole.slice(-limit))
        }),
      ),
    ),
    { seed, numRuns: runs(30) },
  ))

it.scopedLive("keeps as many characters in memory as the raw buffer, and says how many lines are gone", () =>
  Effect.gen(function* () {
    const session = yield* printed(numbers(999), { maxOutput: 40, size: { cols: 80, rows: 3 } })
    expect(yield* session.lines({ offset: 5, limit: 2 })).toEqual({
      lines: [
        { number: 988, text: "988" },
        { number: 989, text: "989" },
      ],
      dropped: 982,
      nextOffset: 989,
      total: 999,
    })
    expect(yield* session.lines({ offset: 5_000 })).toEqual({
      lines: [],
      dropped: 0,
      nextOffset: undefined,
      total: 999,
    })
    expect(yield* checkKept(yield* printed(numbers(300_000), { maxOutput: 700_000 }), 300_000)).toBe(
      300_000 - 23 - 100_000 + 1,
    )
  }),
)

describe("history on disk", () => {
  const folder = Effect.acquireRelease(
    Effect.sync(() => mkdtempSync(join(tmpdir(), "ptyard-test-"))),
    (path) => Effect.sync(() => rmSync(path, { recursive: true })),
  )

  /** The real file system, where `before` sees each file operation first and may fail it. */
  const watched = (before) =>
    Layer.effect(
      FileSystem,
      Effect.map(FileSystem, (fs) => {
        const guard = (name, effect, ...details) =>
          Effect.andThen(
            Effect.suspend(() => before(name, ...details) ?? Effect.void),
            effect,
          )
        let used = 0
        // A write is told how much of the disk it would leave in use.
        const open = (...args) =>
          Effect.gen(function* () {
            const file = yield* guard("open", fs.open(...args), ...args)
            let size = 0
            const grow = (by) => {
              size += by
              used += by
            }
            yield* Effect.addFinalizer(() => Effect.sync(() => [grow(-size), before("close")]))
            return {
              seek: (to, from) => guard("seek", file.seek(to, from)),
              writeAll: (bytes) =>
                Effect.map(guard("write", file.writeAll(bytes), used + bytes.length), () => grow(bytes.length)),
              readAlloc: (length) => guard("read", file.readAlloc(length)),
            }
          })
        return { ...fs, open, makeTempDirectory: (options) => guard("mkdtemp", fs.makeTempDirectory(options)) }
      }),
    ).pipe(Layer.provide(NodeFileSystem.layer))

  const disk = (options, before = () => undefined) => Layer.provide(DiskHistory.layer(options), watched(before))
  const failure = Effect.fail(new SystemError({ reason: "Unknown", module: "FileSystem", method: "write" }))

  it.scopedLive("finds one error among 1,000,000 lines, with its true number", () =>
    Effect.gen(function* () {
      const session = yield* printed(numbers(1_000_000).replace("\n1234\r", "\nerror: 1234 é\r"), {}, disk())
      const { matches, complete } = yield* session.search({ pattern: "error", context: 1 })
      expect(complete).toBe(true)
      expect(matches).toMatchObject([
        { number: 1_234, text: "error: 1234 é", before: [{ text: "1233" }], after: [{ text: "1235" }] },
      ])
    }),
  )

  it.scopedLive("is private, has no name to leave behind, and is closed with its session", () =>
    Effect.gen(function* () {
      const directory = yield* folder
      const calls = []
      const session = yield* printed(
        numbers(100_000),
        {},
        disk({ directory }, (...call) => void calls.push(call)),
      )
      expect(yield* checkKept(session, 100_000)).toBe(1)
      expect(calls.filter(([name]) => name === "open")).toEqual([
        ["open", expect.stringContaining(directory), { flag: "ax+", mode: 0o600 }],
      ])
      expect(readdirSync(directory)).toEqual([])
      yield* session.remove
      expect(calls.at(-1)).toEqual(["close"])
    }),
  )

  it.scopedLive("opens no file for a session with little output", () =>
    Effect.gen(function* () {
      const calls = []
      const session = yield* printed(
        numbers(500),
        {},
        disk({}, (name) => void calls.push(name)),
      )
      expect([yield* checkKept(session, 500), calls]).toEqual([1, []])
    }),
  )

  it.scopedLive("stays within its bound by dropping the oldest lines", () =>
    Effect.gen(function* () {
      const ends = []
      const history = disk({ maxBytes: 600_000 }, (name, end) => void (name === "write" && ends.push(end)))
      const session = yield* printed(numbers(1_000_000), {}, history)
      expect(yield* checkKept(session, 1_000_000)).toBeGreaterThan(500_000)
      expect(Math.max(...ends)).toBeLessThanOrEqual(600_000)
    }),
  )

  it.scopedLive("loses old lines on a full disk, says so, and goes on in the space that it has", () =>
    Effect.gen(function* () {
      const session = yield* printed(
        numbers(1_000_000),
        {},
        disk({ maxBytes: 1_000_000 }, (name, end) => (name === "write" && end > 800_000 ? failure : undefined)),
      )
      const first = yield* checkKept(session, 1_000_000)
      expect(first).toBeGreaterThan(1)
      expect(first).toBeLessThan(950_000)
      expect(yield* session.search({ pattern: "^1234$" })).toMatchObject({ matches: [], complete: false })
    }),
  )

  it.scopedLive("keeps as many lines as memory would, and warns once, on a disk that takes no byte", () =>
    Effect.gen(function* () {
      const history = disk({}, (name) => (name === "write" ? failure : undefined))
      const warnings = []
      const logger = Logger.replace(
        Logger.defaultLogger,
        Logger.make(({ message }) => warnings.push(String(message))),
      )
      const rules = { maxOutput: 200_000 }
      const session = yield* Effect.provide(printed(numbers(100_000), rules, history), logger)
      const firstInMemory = yield* checkKept(yield* printed(numbers(100_000), rules), 100_000)
      expect(yield* checkKept(session, 100_000)).toSatisfy((first) => first > 1 && first <= firstInMemory)
      expect(warnings).toEqual([expect.stringMatching(/^History cannot be kept in the temporary directory.*write/)])
    }),
  )

  it("gives only right lines, and the newest, whichever file operation fails", async () => {
    for (let nth = 1, count = 1; nth <= count; nth++) {
      count = 0
      const history = disk({}, (name) => (name !== "close" && ++count === nth ? failure : undefined))
      await run(Effect.flatMap(printed(numbers(50_000), {}, history), (session) => checkKept(session, 50_000)))
      expect(count).toBeGreaterThan(4)
    }
  })
})
