// A driver, a machine and every replaceable service, each with the members that it had in 0.1.0 and no other.
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import { LocalDriver } from "ptyard"
import * as Core from "ptyard/core"

const used = new Set<string>()
const noting = <Args extends Array<unknown>, Result>(name: string, call: (...args: Args) => Result) => {
  return (...args: Args): Result => {
    used.add(name)
    return call(...args)
  }
}

const driver = Effect.map(Core.PtyDriver, (local) =>
  Core.PtyDriver.of({
    name: "own",
    capabilities: local.capabilities,
    spawn: noting("PtyDriver", (spec, onOutput) =>
      Effect.map(local.spawn(spec, onOutput), (process) => ({
        pid: process.pid,
        exit: process.exit,
        terminate: process.terminate,
        disown: process.disown,
        hasSurvivors: process.hasSurvivors,
        modes: Effect.map(process.modes, (modes) => modes && { echo: modes.echo, lineMode: modes.lineMode }),
        reader: Effect.map(process.reader, (reader): Core.Reader => {
          if (reader.state !== "reading") return { state: reader.state }
          return { state: "reading", thread: reader.thread, sleeps: reader.sleeps, timeoutMs: reader.timeoutMs }
        }),
        write: (bytes) => process.write(bytes),
        resize: (size) => process.resize(size),
        signal: (name) => process.signal(name),
        setFlowing: (flowing) => process.setFlowing(flowing),
      })),
    ),
  }),
)

const machine = Effect.map(Core.Machine, (local) =>
  Core.Machine.of({
    defaultShell: local.defaultShell,
    environment: local.environment,
    resolveDirectory: noting("Machine", (path, base) => local.resolveDirectory(path, base)),
    resolveExecutable: (command, where) => local.resolveExecutable(command, where),
    stage: (files) => local.stage(files),
  }),
)

class OneString implements Core.CursorBuffer {
  #text = ""
  start = 0
  get end() {
    return this.#text.length
  }
  append(text: string) {
    this.#text += text
  }
  dropBefore(cursor: number) {
    this.start = Math.max(this.start, Math.min(cursor, this.end))
  }
  read(cursor: number, maxLength: number) {
    const from = Math.min(Math.max(cursor, this.start), this.end)
    const text = this.#text.slice(from, from + maxLength)
    return { text, cursor: from + text.length, dropped: Math.max(0, from - cursor) }
  }
}

const everyBlock = (): Core.LineStore => {
  const blocks: Array<Core.Block> = []
  return {
    start: 0,
    append: noting("History", ({ offset, count, text }) => void blocks.push({ offset, count, text })),
    read: (line) => Effect.sync(() => blocks.find(({ offset, count }) => line < offset + count)),
  }
}

/** JavaScript's own regular expressions. */
const compile = (source: string, ignoreCase: boolean) => {
  const expression = new RegExp(source, ignoreCase ? "gi" : "g")
  const find = (line: string, after: number) =>
    [...line.matchAll(expression)]
      .map(({ index, 0: text }) => ({ start: index, end: index + text.length }))
      .find(({ end }) => end > after)
  return Either.right<Core.Pattern>({ maxLine: 65_536, mayMatch: () => true, find, test: (line) => !!find(line, -1) })
}

const services = Layer.mergeAll(
  Layer.succeed(Core.Permission, { ask: noting("Permission", () => Effect.succeed(true)) }),
  Layer.succeed(Core.EnvironmentHook, { variables: ({ owner }) => Effect.succeed({ PS1: `${owner}> ` }) }),
  Layer.succeed(Core.Ownership, { ownerOf: (name) => name.toLowerCase() }),
  Layer.succeed(Core.Capacity, {
    admit: (rules, occupancy) => noting("Capacity", () => Core.Capacity.default.admit(rules, occupancy))(),
  }),
  Layer.succeed(Core.Buffers, { make: noting("Buffers", () => new OneString()) }),
  Layer.succeed(Core.History, { open: () => Effect.sync(everyBlock) }),
  Layer.succeed(Core.Paging, { page: noting("Paging", Core.Paging.default.page) }),
  Layer.succeed(Core.Search, {
    compile,
    search: noting("Search", Core.Search.default.search),
  }),
  Layer.succeed(Core.Escapes, { decode: (data) => new TextEncoder().encode(data.replaceAll("⏎", "\r")) }),
  Layer.succeed(Core.Keys, {
    encode: (key, modes) => (key === "Go" ? Either.right("\r") : Core.Keys.default.encode(key, modes)),
  }),
  Layer.provide(
    Layer.merge(Layer.effect(Core.PtyDriver, driver), Layer.effect(Core.Machine, machine)),
    LocalDriver.layer(),
  ),
)

const program = Effect.gen(function* () {
  const shell = yield* (yield* Core.Sessions.forOwner("ADA")).spawn({ command: "sh" })
  const prompt = yield* shell.wait({ pattern: "(?<=ada)> $" })
  const answer = yield* shell.send({ data: "echo $((6 * 7))⏎" })
  yield* shell.send({ text: "seq 30000", keys: ["Go"] })
  const page = yield* shell.lines({ offset: 3, limit: 2 })
  const found = yield* shell.search({ pattern: "^(\\d)\\1{4}$" })
  const raw = yield* shell.read({ cursor: 0, maxLength: 9 })
  yield* shell.resize({ cols: 50, rows: 10 })
  const size = yield* shell.send({ text: "stty size\n" })
  const end = yield* shell.send({ text: "exit 3\n" }, { until: "exit" })
  return {
    prompt: prompt.match,
    answer: [answer.reason, answer.text],
    page: page.lines.map(({ text }) => text),
    found: found.matches.map(({ text }) => text),
    raw: raw.text,
    size: size.lines[1]?.text,
    exitCode: end.info.exitCode,
    used: [...used].sort().join(" "),
  }
})

const result = await Effect.runPromise(Effect.provide(program, Layer.provide(Core.Sessions.layer(), services)))
console.log(JSON.stringify(result))
