import { describe, expect, it } from "@effect/vitest"
import { EnvironmentHook, Permission, presets, Sessions, spawnScoped } from "@ptyard/core"
import { FakeDriver } from "@ptyard/testing"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { buildEnvironment } from "../src/launch/environment.js"
import { registry } from "./rig.js"

it.scoped.each([
  ["size.cols", { size: { cols: 0, rows: 24 } }],
  ["size.rows", { size: { cols: 80, rows: 1_001 } }],
  ["size.rows", { size: { cols: 80, rows: 2.5 } }],
  ["args.1", { args: ["fine", "a\0b"] }],
  ["args", { args: Array(13).fill("x".repeat(131_000)) }],
  ["command", { command: "" }],
  ["env", { env: { "A=B": "c" } }],
  ["env.A", { env: { A: 1 } }],
  ["name", { name: "two words" }],
  ["name", { name: "x".repeat(81) }],
  ["timeoutSeconds", { timeoutSeconds: 0 }],
  ["timeoutSeconds", { timeoutSeconds: 2_147_484 }],
  ["timeout", { timeout: 5 }],
])("refuses a bad %s, and starts nothing", ([field, options]) =>
  Effect.gen(function* () {
    const { fake, start } = yield* registry()
    expect(yield* Effect.flip(start(options))).toMatchObject({
      _tag: "InvalidArgumentError",
      field,
      message: expect.stringContaining(field),
    })
    expect(fake.spawned).toEqual([])
  }),
)

it.scoped.each(["args", "env", "size", "colours"])("names %s when it is given something nested very deep", (field) =>
  Effect.gen(function* () {
    const { start } = yield* registry()
    const wrap = field === "args" ? (inner) => ({ inner }) : (inner) => [inner]
    const deep = Array.from({ length: 100_000 }).reduce(wrap, {})
    expect(yield* Effect.flip(start({ [field]: deep }))).toMatchObject({
      message: expect.stringMatching(`^${field} must be `),
    })
  }),
)

it.effect("refuses a bad rule", () =>
  Effect.gen(function* () {
    const layer = Layer.provide(Sessions.layer({ maxSessions: 0 }), new FakeDriver().layer)
    expect(yield* Effect.flip(Effect.scoped(Layer.build(layer)))).toMatchObject({ field: "maxSessions" })
  }),
)

describe("directories", () => {
  const machine = { directories: ["/srv/app/src", "/srv/app-old", "/etc"], links: { "/srv/app/out": "/etc" } }
  const asking = (asked, answer = () => Effect.succeed(true)) =>
    Layer.succeed(Permission, { ask: (request) => Effect.suspend(() => asked.push(request) && answer(request)) })

  it.scoped.each(["..", "/srv/app-old", "out"])("refuses %s as outside the project", (cwd) =>
    Effect.gen(function* () {
      const { start } = yield* registry(presets.server, machine)
      expect(yield* Effect.flip(start({ project: "/srv/app", cwd }))).toMatchObject({
        _tag: "PermissionError",
        reason: "OutsideProject",
      })
      expect((yield* start({ project: "/srv/app", cwd: "src/../src" })).program.spec.cwd).toBe("/srv/app/src")
    }),
  )

  it.scoped("asks for the directory, then for the quoted command with its variables", () =>
    Effect.gen(function* () {
      const asked = []
      const { start } = yield* registry(presets.agent, machine, asking(asked))
      yield* start({ project: "/srv/app", cwd: "out", args: ["it's $x"], env: { A: "b c" } })
      expect(asked).toMatchObject([
        { kind: "external_directory", owner: "alice", directory: "/etc" },
        { kind: "shell", commandLine: `A='b c' 'app' 'it'\\''s $x'`, cwd: "/etc" },
      ])
    }),
  )

  it.scoped("takes a failure to ask for a refusal", () =>
    Effect.gen(function* () {
      const { fake, start } = yield* registry(
        {},
        {},
        asking([], () => Effect.fail(new Error("nobody home"))),
      )
      expect(yield* Effect.flip(start())).toMatchObject({
        reason: "CommandDenied",
        message: expect.stringContaining("nobody home"),
      })
      expect(fake.spawned).toEqual([])
    }),
  )

  it.scoped("starts nothing in a directory that became a link while it asked", () =>
    Effect.gen(function* () {
      const { fake, start } = yield* registry({}, machine)
      const permission = () =>
        Effect.as(
          Effect.sync(() => fake.machine.links.set("/srv/app/src", "/etc")),
          true,
        )
      expect(yield* Effect.flip(start({ cwd: "/srv/app/src", permission }))).toMatchObject({
        reason: "DirectoryChanged",
      })
      expect(fake.spawned).toEqual([])
    }),
  )
})

describe("the environment", () => {
  const host = {
    HOME: "/home/a",
    PATH: "/opt/bin",
    SHELL: "/bin/zsh",
    API_KEY: "k",
    LC_TIME: "C",
    COLUMNS: "9",
    TMUX_PANE: "%1",
    KITTY_WINDOW_ID: "1",
    TERM: "dumb",
  }
  const always = { HOME: "/home/a", TERM: "xterm-256color", LANG: "C.UTF-8" }

  it.scoped.each([
    ["inherit", { PATH: "/opt/bin", SHELL: "/bin/zsh", API_KEY: "k", LC_TIME: "C" }],
    ["minimal", { PATH: "/opt/bin", SHELL: "/bin/zsh", LC_TIME: "C", PAGER: "cat", GIT_PAGER: "cat" }],
    ["fixed", { PATH: "/usr/bin:/bin", SHELL: "/bin/sh" }],
  ])("%s passes what it should", ([environment, expected]) =>
    Effect.gen(function* () {
      const { start } = yield* registry({ environment }, { environment: host })
      expect((yield* start()).program.spec.env).toEqual({ ...always, ...expected })
    }),
  )

  it.scoped("puts the caller's values, then the hook's, then TERM", () =>
    Effect.gen(function* () {
      const hook = Layer.succeed(EnvironmentHook, { variables: ({ id }) => Effect.succeed({ B: id, TERM: "hook" }) })
      const { start } = yield* registry({}, { environment: host }, hook)
      const { program } = yield* start({ name: "one", env: { HOME: "caller", B: "caller", LC_ALL: "POSIX" } })
      expect(program.spec.env).toMatchObject({ HOME: "caller", B: "one", TERM: "xterm-256color" })
      expect(program.spec.env.LANG).toBeUndefined()
    }),
  )

  it.scoped.each([
    ["the spawn's own", {}, { env: { TERM: "vt100" } }, "vt100"],
    ["the host's, if it is given alone", {}, { env: { TERM: "dumb" } }, "dumb"],
    ["not the host's, if it came with a copy", {}, { env: { ...host, API_KEY: "other" } }, "xterm-256color"],
    ["one that is put over a copy", {}, { env: { ...host, TERM: "vt100" } }, "vt100"],
    ["the option, before all", { term: "a" }, { term: "b", env: { TERM: "c" } }, "b"],
    ["the rule's", { term: "a" }, { env: host }, "a"],
    ["none, if it is unset", {}, { env: { TERM: undefined } }, undefined],
  ])("has as TERM %s", ([, rules, options, term]) =>
    Effect.gen(function* () {
      const { start } = yield* registry(rules, { environment: host })
      expect((yield* start(options)).program.spec.env.TERM).toBe(term)
    }),
  )

  it.scoped("unsets a variable that is undefined, also after a restart", () =>
    Effect.gen(function* () {
      const { start, fake } = yield* registry({}, { environment: host })
      const { session, program } = yield* start({ env: { API_KEY: undefined, LANG: undefined, A: "1" } })
      yield* session.restart()
      for (const { spec } of [program, fake.live.at(-1)])
        expect(Object.keys(spec.env).sort()).toEqual(["A", "HOME", "LC_TIME", "PATH", "SHELL", "TERM"])
    }),
  )

  const windows = { Path: "C:\\bin", SystemRoot: "C:\\Windows", Token: "k" }
  it.each([
    ["inherit", { PATH: "D:\\own" }, ["token"], { PATH: "D:\\own" }],
    ["minimal", {}, [], { PATH: "C:\\bin", GIT_PAGER: "cat" }],
    ["fixed", {}, [], { PATH: "C:\\Windows\\System32;C:\\Windows" }],
  ])("on Windows, %s keeps SystemRoot, and takes a name in any case", (environment, env, unset, expected) => {
    const variables = buildEnvironment(
      { environment, env, unset },
      { defaultTerm: "xterm-256color", machine: windows, hook: {}, platform: "win32" },
    )
    expect(variables).toEqual({ SYSTEMROOT: "C:\\Windows", TERM: "xterm-256color", LANG: "C.UTF-8", ...expected })
  })

  it.scoped("starts nothing if the hook gives a bad value", () =>
    Effect.gen(function* () {
      const hook = Layer.succeed(EnvironmentHook, { variables: () => Effect.succeed({ A: "\0" }) })
      const { fake, start } = yield* registry({}, {}, hook)
      expect([(yield* Effect.flip(start())).reason, fake.spawned]).toEqual(["EnvironmentHook", []])
    }),
  )
})

it.scoped.each(["runs", "has exited"])("ends and removes a scoped session, and its children, when it %s", (state) =>
  Effect.gen(function* () {
    const { owner, fake } = yield* registry()
    yield* Effect.scoped(
      Effect.gen(function* () {
        const session = yield* spawnScoped(owner, { command: "app" })
        const program = fake.process((yield* session.info).pid)
        program.fork("daemon")
        if (state === "runs") return
        program.exit()
        yield* session.exit
      }),
    )
    expect([fake.live, yield* owner.list]).toEqual([[], []])
  }),
)
