import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import { expect, it } from "@effect/vitest"
import { Recording } from "@ptyard/core/files"
import * as Effect from "effect/Effect"
import * as TestClock from "effect/TestClock"
import { finish, registry, settle } from "./rig.js"

const open = (path) => Effect.provide(Recording.open(path), NodeFileSystem.layer)

const scratchFile = Effect.acquireRelease(
  Effect.sync(() => mkdtempSync(join(tmpdir(), "ptyard-test-"))),
  (folder) => Effect.sync(() => rmSync(folder, { recursive: true })),
).pipe(Effect.map((folder) => join(folder, "session.cast")))

// The sample is the stored format. It must never be regenerated: recordings that users keep look like this.
it.scoped("writes output and resizes, never input, as the first release did", () =>
  Effect.gen(function* () {
    const path = yield* scratchFile
    const recording = yield* open(path)
    yield* TestClock.setTime(1_700_000_000_000)
    const started = yield* (yield* registry({}, { raw: true })).start({ title: 'say "hi"' })
    const { session, program } = started
    program.print("early\r\n")
    yield* Effect.all([recording.follow(session), TestClock.adjust(250), session.write("typed")])
    program.print(Uint8Array.of(0x1b, 0x5b, 0x6d, 0xe2, 0x82))
    program.print(Uint8Array.of(0xac))
    yield* Effect.all([TestClock.adjust(1_000), session.resize({ cols: 100, rows: 30 }), finish(started)])
    yield* recording.finished
    expect(readFileSync(path, "utf8")).toBe(readFileSync(new URL("fixtures/v1.cast", import.meta.url), "utf8"))
    expect(statSync(path).mode & 0o777).toBe(0o600)
  }),
)

it.scoped("replaces an earlier recording only once there is a session", () =>
  Effect.gen(function* () {
    const path = yield* scratchFile
    writeFileSync(path, "earlier".repeat(100))
    const recording = yield* open(path)
    expect(readFileSync(path, "utf8")).toContain("earlier")
    const started = yield* (yield* registry()).start()
    yield* Effect.all([recording.follow(started.session), finish(started), recording.finished])
    expect(JSON.parse(readFileSync(path, "utf8"))).toMatchObject({ version: 2 })
  }),
)

it.scoped("names a path that it cannot create", () =>
  Effect.gen(function* () {
    const path = join(yield* scratchFile, "deeper")
    expect(yield* Effect.flip(open(path))).toMatchObject({ _tag: "RecordingError", path })
  }),
)

it.scoped("ends the recording on a full disk, and never holds the session up", () =>
  Effect.gen(function* () {
    const recording = yield* open("/dev/full")
    const { session, program } = yield* (yield* registry({ screen: "off" })).start()
    yield* recording.follow(session)
    expect((yield* Effect.flip(recording.finished)).message).toContain("/dev/full")
    program.print("x".repeat(5_000_000))
    yield* settle
    expect([program.paused, yield* session.cursor]).toEqual([false, 5_000_000])
  }),
)
