import { closeSync, mkdirSync, openSync, readFileSync, renameSync, rmdirSync, statSync } from "node:fs"
import { join } from "node:path"
import { expect, layer } from "@effect/vitest"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import fc from "fast-check"
import { binaries, daemon, folder, isRunning, until } from "./rig/index.js"
import { frame, StrictClient, word } from "./rig/StrictClient.js"

const Daemon = Context.GenericTag<{ socket: string }>("Daemon")

const client = Effect.acquireRelease(
  Effect.flatMap(Daemon, ({ socket }) => Effect.promise(() => StrictClient.connect(socket))),
  ({ socket }) => Effect.sync(() => socket.destroy()),
)
const running = (script: string, more?: object) => Effect.tap(client, (one) => one.start(script, more))
const ending = (one: StrictClient) => Effect.promise(() => one.ending)
const pidOf = (one: StrictClient) =>
  Effect.map(
    until(() => /<(\d+)>/.exec(one.output)?.[1]),
    Number,
  )

const opened = (path: string) =>
  Effect.acquireRelease(
    Effect.sync(() => openSync(path, "r")),
    (fd) => Effect.sync(() => closeSync(fd)),
  )
const helped = (directory: number, args: Array<string>) =>
  Effect.flatMap(client, (one) =>
    Effect.promise(async () => ({ one, ...(await one.runHelper(binaries.helper(), directory, args)) })),
  )

/** More than the daemon's queue and every buffer on the way. */
const floodInput = (one: StrictClient) => {
  for (let count = 0; count < 128; count++) one.input(Buffer.alloc(32_768, "x"))
}

layer(Layer.scoped(Daemon, daemon()), { excludeTestServices: true, timeout: 120_000 })(
  "a strict version 1 client",
  (it) => {
    it.scoped("types, reads, and gets the exit code", () =>
      Effect.gen(function* () {
        const one = yield* running("stty size; read line; echo got $line; exit 3", { cols: 100, rows: 30 })
        yield* until(() => one.output === "30 100\r\n")
        one.input("hi\r")
        expect(yield* ending(one)).toEqual({ code: 1, status: 3, result: "exit-code" })
        expect(one.output).toBe("30 100\r\nhi\r\ngot hi\r\n")
      }),
    )

    it.scoped("is told of success, a signal and the runtime limit in systemd's words", () =>
      Effect.gen(function* () {
        expect(yield* ending(yield* running("true"))).toEqual({ code: 1, status: 0, result: "success" })
        expect(yield* ending(yield* running("kill -KILL $$"))).toEqual({ code: 2, status: 9, result: "signal" })
        expect(yield* ending(yield* running("exec sleep 600", { runtimeSeconds: 1 }))).toEqual({
          code: 2,
          status: 15,
          result: "timeout",
        })
      }),
    )

    it.scoped("gets STOPPED only once everything is gone", () =>
      Effect.gen(function* () {
        const one = yield* running(`setsid sh -c 'trap "" TERM HUP; echo "<$$>"; exec sleep 600' & wait`)
        const pid = yield* pidOf(one)
        one.stop()
        expect(yield* ending(one)).toEqual({ code: 2, status: 15, result: "stopped" })
        expect(isRunning(pid)).toBe(false)
      }),
    )

    it.scoped("gets an ERROR that names a missing program, or a bad field", () =>
      Effect.gen(function* () {
        expect(yield* ending(yield* running("", { command: "no-such-cmd" }))).toEqual({
          error: expect.stringContaining("no-such-cmd"),
        })
        for (const [field, value] of [
          ["cols", 0],
          ["cwd", "here"],
          ["args", ["\0"]],
          ["env", { "A=B": "" }],
          ["runtimeSeconds", -1],
        ] as const)
          expect(yield* ending(yield* running("", { [field]: value }))).toEqual({
            error: expect.stringContaining(`Invalid START: ${field}`),
          })
      }),
    )

    it.scoped("holds its program back while it does not read, and loses nothing", () =>
      Effect.gen(function* () {
        const slow = yield* running(`echo "<$$>"; read _; exec head -c 20000000 /dev/zero`)
        const pid = yield* pidOf(slow)
        slow.socket.pause()
        slow.input("\r")
        // The same work, begun later, is the clock.
        yield* ending(yield* running("head -c 20000000 /dev/zero"))
        expect(Number(/wchar: (\d+)/.exec(readFileSync(`/proc/${pid}/io`, "utf8"))![1])).toBeLessThan(1_000_000)
        slow.socket.resume()
        expect(yield* ending(slow)).toMatchObject({ result: "success" })
        expect(slow.output.length).toBe(`<${pid}>\r\n\r\n`.length + 20_000_000)
      }),
    )

    it.scoped("is not read past the input queue's limit, and its hang-up is noticed all the same", () =>
      Effect.gen(function* () {
        const one = yield* running(`stty raw -echo; echo "<$$>"; exec sleep 600`)
        const pid = yield* pidOf(one)
        floodInput(one)
        yield* ending(yield* running("head -c 8000000 /dev/zero"))
        expect(one.socket.writableLength).toBeGreaterThan(0)
        one.socket.destroy()
        yield* until(() => !isRunning(pid))
      }),
    )

    it.scoped("keeps its session while other connections send any bytes at all", () =>
      Effect.gen(function* () {
        const bystander = yield* running("read line; echo $line")
        const json = fc.oneof(
          fc.json(),
          fc
            .record({
              id: fc.nat(),
              op: fc.constantFrom("attach", "resize", "forget", "list", "toString"),
              params: fc.jsonValue(),
            })
            .map((request) => JSON.stringify(request)),
        )
        const piece = fc.oneof(
          fc.uint8Array(),
          fc
            .tuple(fc.constantFrom(1, 2, 7, 16, 17, 17, 19, 21), fc.oneof(json, fc.uint8Array()))
            .map(([type, body]) => frame(type, body)),
        )
        for (const pieces of fc.sample(fc.array(piece, { minLength: 1, maxLength: 5 }), { seed: 70, numRuns: 300 })) {
          const { socket, ending } = yield* client
          socket.removeAllListeners("data").resume().end(Buffer.concat(pieces))
          yield* Effect.promise(() => ending)
        }
        bystander.input("unharmed\r")
        expect(yield* ending(bystander)).toMatchObject({ result: "success" })
        expect(bystander.output).toBe("unharmed\r\nunharmed\r\n")
      }),
    )

    it.scoped.each([
      ["a second START", frame(1, "{}")],
      ["an ACK that it never asked to send", frame(19, Buffer.alloc(8))],
      ["a bad header", Buffer.from("not a frame at all")],
    ] as const)("loses its connection and its program for %s", ([, bytes]) =>
      Effect.gen(function* () {
        const one = yield* running(`echo "<$$>"; exec sleep 600`)
        const pid = yield* pidOf(one)
        one.socket.write(bytes)
        expect(yield* ending(one)).toHaveProperty("error")
        expect(isRunning(pid)).toBe(false)
      }),
    )

    it.scoped("starts a program through the helper, in the open directory even after its rename", () =>
      Effect.gen(function* () {
        const base = yield* folder
        mkdirSync(join(base, "old"))
        const directory = yield* opened(join(base, "old"))
        renameSync(join(base, "old"), join(base, "new"))
        mkdirSync(join(base, "old"))
        const long = "x".repeat(90_000)
        const words = ["sh", "-c", 'pwd; printf "[%s]" "$0" "$1" "$2" ${#3}', "-n", "", "a b", long]
        const { one, code } = yield* helped(directory, ["0", ...words.map(word)])
        expect([code, yield* ending(one)]).toEqual([0, { code: 1, status: 0, result: "success" }])
        expect(one.output).toBe(`${base}/new\r\n[-n][][a b][90000]`)
      }),
    )

    it.scoped("starts nothing when the directory is gone, or is another by the time that the daemon looks", () =>
      Effect.gen(function* () {
        const gone = join(yield* folder, "gone")
        mkdirSync(gone)
        const directory = yield* opened(gone)
        rmdirSync(gone)
        mkdirSync(`${gone} (deleted)`)
        expect(yield* helped(directory, ["0", word("pwd")])).toMatchObject({
          code: 1,
          stderr: expect.stringContaining("is gone"),
        })
        const { dev, ino } = statSync(`${gone} (deleted)`)
        expect(yield* ending(yield* running("pwd", { cwdIdentity: `${dev}:${ino}` }))).toEqual({
          error: expect.stringContaining("no longer the directory"),
        })
      }),
    )

    it.scoped("hears from the helper which argument or descriptor is wrong", () =>
      Effect.gen(function* () {
        const [directory, file] = [yield* opened("/"), yield* opened("/etc/passwd")]
        expect((yield* helped(directory, ["soon", word("pwd")])).stderr).toMatch(/^Usage/)
        expect((yield* helped(directory, ["0", word("echo"), "a!!"])).stderr).toMatch(/^Argument 3/)
        expect((yield* helped(file, ["0", word("pwd")])).stderr).toMatch(/^Descriptor 4/)
      }),
    )
  },
)
