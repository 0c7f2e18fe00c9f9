import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Stream from "effect/Stream"
import { describe, expect, it } from "vitest"
import { isRunning } from "../../../packages/embed/test/rig.js"
import { failure, open, run } from "./harness.js"

const command = (line: string, cwd?: string) => ({ name: "job", command: line, cwd })

describe("creating", () => {
  it("starts an interactive shell, and gives the same one for a running name", async () => {
    const { workspace, viewer, root } = await open()
    mkdirSync(join(root, "web"))
    const info = await run(workspace.create("a", { cwd: "web", directory: join(root, "elsewhere") }))
    expect(info).toEqual({
      id: "a",
      title: "Terminal 1",
      cwd: join(root, "web"),
      cols: 80,
      rows: 24,
      running: true,
      exitCode: null,
    })
    expect(await run(workspace.create("a", { title: "other" }))).toEqual(info)
    await run(workspace.input("a", "echo flags=$-"))
    await run(workspace.key("a", "Enter"))
    await viewer.sees("a", /flags=\w*i/)
    expect((await run(workspace.create("b"))).title).toBe("Terminal 2")
  })

  it("forces bash when asked", async () => {
    const { workspace, viewer } = await open()
    await run(workspace.create("a", { forceBash: true }))
    await run(workspace.input("a", "echo version=$BASH_VERSION\r"))
    await viewer.sees("a", /version=\d/)
  })

  it("floors and clamps sizes, and the program sees them", async () => {
    const { workspace, viewer } = await open()
    expect(await run(workspace.create("a", { size: { cols: 1e9, rows: -3 } }))).toMatchObject({ cols: 1000, rows: 2 })
    expect(await run(workspace.create("b", { size: { cols: 0, rows: NaN } }))).toMatchObject({ cols: 80, rows: 24 })
    await run(workspace.resize("a", { cols: 100.9, rows: 30.2 }))
    await run(workspace.input("a", "stty size\r"))
    await viewer.sees("a", /30 100/)
    expect(viewer.all("terminal_list").at(-1)?.terminals[0]).toMatchObject({ cols: 100, rows: 30 })
  })

  it("refuses a directory outside the workspace, through .. or a symlink", async () => {
    const { workspace, root, outside } = await open()
    symlinkSync(outside, join(root, "link"))
    for (const cwd of ["..", "link", outside]) {
      expect(await failure(workspace.create("a", { cwd }))).toMatchObject({ reason: "OutsideProject" })
      expect(await failure(workspace.run("a", command("true", cwd)))).toMatchObject({ reason: "OutsideProject" })
    }
    expect(await run(workspace.list)).toEqual([])
  })

  it("refuses a 17th terminal, and a finished name at that limit keeps its output", async () => {
    const { workspace, viewer } = await open()
    await run(workspace.run("old", command("echo kept-$((6*7)); exit 3")))
    await viewer.exitOf("old")
    for (let index = 0; index < 16; index++) await run(workspace.create(`t${index}`))
    for (const start of [workspace.create("more"), workspace.create("old"), workspace.run("old", command("true"))])
      expect(await failure(start)).toMatchObject({ _tag: "CapacityError", limit: 16 })
    expect(await run(workspace.read("old"))).toMatchObject({
      data: expect.stringContaining("kept-42"),
      running: false,
      exitCode: 3,
    })
    expect(await run(workspace.run("t0", command("true")))).toMatchObject({ running: true })

    await run(workspace.kill("t1"))
    await run(workspace.create("old"))
    expect((await run(workspace.read("old"))).data).not.toContain("kept-42")
  })

  it("drops the oldest finished terminal at the 33rd", async () => {
    const { workspace, viewer } = await open()
    const names = Array.from({ length: 33 }, (_, index) => `t${index}`)
    for (const name of names) {
      await run(Effect.andThen(workspace.create(name), workspace.input(name, "exit\r")))
      await viewer.exitOf(name)
    }
    await viewer.until(() => viewer.events.at(-1)?.type === "terminal_list")
    expect(
      viewer
        .all("terminal_list")
        .at(-1)
        ?.terminals.map(({ id }) => id),
    ).toEqual(names.slice(1))
    expect(await failure(workspace.read("t0"))).toMatchObject({ _tag: "SessionNotFoundError" })
  })
})

describe("running a command", () => {
  it("clears the screen, shows a dim banner, and types the command once", async () => {
    const { workspace, viewer, root } = await open({ shell: "bash" })
    const job = command("echo 'a\tb' $((6*7))")
    expect(await run(workspace.run("a", job))).toMatchObject({ title: "job", command: job })
    await viewer.sees("a", /a\tb 42/)
    const [banner, ...rest] = viewer.text("a").split("\r\n")
    expect(banner).toMatch(/^\x1bc.*\x1b\[2J.*\x1b\[0;2m/)
    expect(banner).toContain(`> ${job.command}  (${root})`)
    expect(rest.join().match(/6\*7/g)).toHaveLength(1)
  })

  it("restarts a dev server in place, on the same port, with nothing late from the old one", async () => {
    const { workspace, viewer, root } = await open()
    const server = `const [, , label, port] = process.argv
      for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => {})
      const server = require("node:net").createServer().listen(Number(port), "127.0.0.1", () =>
        setInterval(() => console.log(label + " on " + server.address().port + "."), 2))`
    writeFileSync(join(root, "server.cjs"), server)
    await run(workspace.run("dev", command(`${process.execPath} server.cjs old 0`), { size: { cols: 200, rows: 50 } }))
    const [, port] = await viewer.sees("dev", /old on (\d+)\./)
    const cursor = await run(workspace.endCursor("dev"))

    const info = await run(workspace.run("dev", command(`${process.execPath} server.cjs new ${port}`)))
    await viewer.sees("dev", new RegExp(`(new on ${port}\\.\\s+){20}|EADDRINUSE`))
    expect(info).toMatchObject({ cols: 200, rows: 50, running: true })
    expect(viewer.text("dev").split("\x1bc").at(-1)).not.toMatch(/old on|EADDRINUSE/)
    expect(viewer.all("terminal_exit")).toEqual([])
    expect(await run(workspace.list)).toHaveLength(1)
    const { data } = await run(workspace.read("dev", cursor, 200_000))
    expect(data).toContain(`new on ${port}`)
    expect(data.startsWith(viewer.text("dev").slice(cursor, cursor + 500))).toBe(true)
  })

  it("leaves the running one alone when the directory is bad", async () => {
    const { workspace, viewer } = await open()
    await run(workspace.run("a", command("mark=first")))
    await run(workspace.handle({ type: "run_command", terminalId: "a", command: command("true", "missing") }))
    await run(workspace.input("a", "echo still-$mark\r"))
    await viewer.sees("a", /still-first/)
    expect(viewer.all("notice")).toEqual([{ type: "notice", level: "error", text: expect.stringContaining("missing") }])
    expect(viewer.all("terminal_exit")).toEqual([])
  })

  it("reports one exit when the shell ends before the command is typed", async () => {
    const { workspace, viewer } = await open({ shell: "false" })
    await run(workspace.handle({ type: "run_command", terminalId: "a", command: command("true") }))
    await viewer.exitOf("a")
    expect(viewer.all("terminal_exit")).toEqual([{ type: "terminal_exit", terminalId: "a", exitCode: 1 }])
    expect(viewer.all("notice")).toEqual([])
  })

  it.each(["sh", "bash"])("types several lines into %s, longer than the kernel's line limit", async (shell) => {
    const { workspace, viewer } = await open({ shell })
    await run(workspace.run("a", command(`word=${"x".repeat(10_000)}\r\necho length-\${#word}`)))
    await viewer.sees("a", /length-10000/)
  })

  it("types each of two runs at once into its own shell", async () => {
    const { workspace, viewer } = await open()
    const runs = [1, 2].map((n) => workspace.run("a", command(`echo run-$((${n}))`)))
    await run(Effect.all(runs, { concurrency: 2 }))
    await viewer.sees("a", /run-2/)
    expect(viewer.text("a").split("\x1bc").at(-1)).not.toMatch(/run-1|\(\(1/)
  })

  it.each(["sh", "bash"])("takes any directory's name for ${pwd} in %s, and runs none of it", async (shell) => {
    const { workspace, viewer, root } = await open({ shell })
    const directory = join(root, `a b 'c' "d" $(touch ran) !! \t\x1b[31m\n$HOME`)
    mkdirSync(directory)
    const job = command("printf '<%s>' ${pwd} \"${pwd}\" '${pwd}' > out; exit", "${pwd}")
    expect(await run(workspace.run("a", job, { directory }))).toMatchObject({ cwd: directory })
    await viewer.exitOf("a")
    expect(readFileSync(join(directory, "out"), "utf8")).toBe(`<${directory}>`.repeat(3))
    expect(readdirSync(directory)).toEqual(["out"])
    expect(viewer.text("a")).not.toContain("\x1b[31m")
  })
})

describe("events", () => {
  it("gathers a flood to one event in 16 ms, in order, with the banner and the exit last", async () => {
    const { workspace, viewer } = await open()
    const start = Date.now()
    await run(workspace.run("a", command("seq 300000; exit 7")))
    await viewer.exitOf("a")
    const events = viewer.of("a")
    // Beside one for each window: the flush at exit, the banner, and the exit itself.
    expect(events.length).toBeLessThanOrEqual(Math.ceil((Date.now() - start) / 16) + 3)
    const flood = Array.from({ length: 300_000 }, (_, index) => `${index + 1}\r\n`).join("")
    expect(viewer.text("a").includes(flood)).toBe(true)
    expect(events.slice(-2)).toEqual([
      { type: "terminal_output", terminalId: "a", data: "\r\n\x1b[0;2m[Process exited with code 7]\x1b[0m\r\n" },
      { type: "terminal_exit", terminalId: "a", exitCode: 7 },
    ])
  })

  it("shows the same to every viewer, whenever it joins, and one that leaves ends nothing", async () => {
    const { workspace, viewer, watch } = await open()
    const leaving = await watch()
    await run(workspace.run("a", command("i=0; while [ ! -e stop ]; do i=$((i+1)); echo $i; sleep 0.002; done; exit")))
    await viewer.sees("a", /^20\r$/m)
    const midway = await watch()
    await leaving.leave()
    await run(workspace.run("b", command("touch stop")))
    await viewer.exitOf("a")
    for (const other of [midway, await watch()]) {
      expect(await other.exitOf("a")).toMatchObject({ exitCode: 0 })
      expect(other.events[0]?.type).toBe("terminal_list")
      expect(other.text("a")).toBe(viewer.text("a"))
    }
    expect(await run(workspace.replay)).toContainEqual({ terminalId: "a", data: viewer.text("a") })
  })

  it("fails a stalled viewer, and delays no other", async () => {
    const { workspace, viewer } = await open()
    const stalled = Effect.gen(function* () {
      const events = yield* workspace.events
      yield* workspace.run("a", command("head -c 9000000 /dev/zero | tr '\\0' x; exit"))
      yield* Effect.promise(() => viewer.exitOf("a"))
      yield* Stream.runDrain(events)
    })
    expect(await failure(Effect.scoped(stalled))).toMatchObject({ _tag: "EventsOverflowError" })
    expect(viewer.text("a").includes("x".repeat(9_000_000))).toBe(true)
  })
})

describe("typing, reading and ending", () => {
  it("sends modified keys as xterm does", async () => {
    const { workspace, viewer } = await open()
    await run(workspace.run("a", command("stty raw -echo; echo ready-$((1)); cat -v")))
    await viewer.sees("a", /ready-1/)
    for (const key of ["Shift+Insert", "Ctrl+Delete", "Alt+PageUp", "Shift+Tab", "."])
      await run(workspace.key("a", key))
    const [, typed] = await viewer.sees("a", /ready-1\s+(.*)\./)
    expect(typed).toBe("^[[2;2~^[[3;5~^[[5;3~^[[Z")
  })

  it("reads by cursor, 20,000 units at a time", async () => {
    const { workspace, viewer } = await open()
    await run(workspace.run("a", command("seq 5000; exit")))
    await viewer.exitOf("a")
    const first = await run(workspace.read("a"))
    const second = await run(workspace.read("a", first.cursor))
    expect(first.cursor).toBe(20_000)
    expect(first.data + second.data).toBe(viewer.text("a"))
    expect(await run(workspace.endCursor("a"))).toBe(second.cursor)
  })

  it("ends a wait on output, timeout, abort or exit", async () => {
    const { workspace, viewer } = await open()
    await run(
      workspace.run("a", command("stty -echo; printf ready-$((1)); read x; printf got-$((2)); read x; kill -9 $$")),
    )
    await viewer.sees("a", /ready-1/)
    const wait = (timeoutMs?: number) =>
      Effect.flatMap(workspace.endCursor("a"), (cursor) => workspace.waitForOutput("a", cursor, timeoutMs))
    const thenEnter = async () => {
      const waiting = run(workspace.waitForOutput("a", await run(workspace.endCursor("a"))))
      await run(workspace.key("a", "Enter"))
      return waiting
    }
    expect(await run(workspace.waitForOutput("a", 0, 0))).toBe("output")
    expect(await run(wait(10))).toBe("timeout")
    expect(Exit.isInterrupted(await Effect.runPromiseExit(wait(), { signal: AbortSignal.timeout(10) }))).toBe(true)
    expect(await thenEnter()).toBe("output")
    await viewer.sees("a", /got-2/)
    expect(await thenEnter()).toBe("exit")
    expect(await viewer.exitOf("a")).toMatchObject({ exitCode: 137 })
    expect(await run(wait())).toBe("exit")
  })

  it("keeps a killed terminal's output, and forgets it at the second kill", async () => {
    const { workspace, viewer } = await open()
    await run(workspace.create("a"))
    await run(workspace.kill("a"))
    expect(await viewer.exitOf("a")).toMatchObject({ exitCode: null })
    expect(await run(workspace.read("a"))).toMatchObject({
      running: false,
      data: expect.stringContaining("[Process ended]"),
    })
    await run(workspace.kill("a"))
    expect(await run(workspace.list)).toEqual([])
  })

  it.each(["killAll", "dispose"])("ends background jobs too at %s", async (how) => {
    const { workspace, viewer, dispose } = await open()
    await run(workspace.run("a", command("sleep 1000 & echo pid=$!.")))
    const [, pid] = await viewer.sees("a", /pid=(\d+)\./)
    expect(isRunning(Number(pid))).toBe(true)
    await (how === "killAll" ? run(workspace.killAll) : dispose().then(() => viewer.done))
    expect(isRunning(Number(pid))).toBe(false)
    expect(await run(workspace.list)).toEqual([])
  })
})
