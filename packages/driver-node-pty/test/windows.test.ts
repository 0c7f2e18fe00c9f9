import { EventEmitter } from "node:events"
import { Writable } from "node:stream"
import { describe, expect, it, vi } from "vitest"
import { commandLine } from "../src/windows/commandLine.js"
import { openWindowsTerminal } from "../src/windows/windowsTerminal.js"

describe("a command line", () => {
  it.each([
    ["plain", "plain"],
    ["", '""'],
    ["a b", '"a b"'],
    ['"a b"', String.raw`"\"a b\""`],
    ["C:\\dir\\", "C:\\dir\\"],
    ["C:\\my dir\\", String.raw`"C:\my dir\\"`],
    [String.raw`a\"b`, String.raw`"a\\\"b"`],
    ["a\nb", '"a\nb"'],
  ])("gives a program the argument %j", (argument, line) => {
    expect(commandLine("C:\\x.exe", [argument], "C:\\Windows")).toEqual({ program: "C:\\x.exe", line })
  })

  it.each([
    ["--save-dev", "--save-dev"],
    ["", '""'],
    ["a&calc", '"a&calc"'],
    ["a=b,c;d", '"a=b,c;d"'],
    ['"&calc&"', '"""&calc&"""'],
    ["^!x!", '"^!x!"'],
    ["%PATH%", '"%%cd:~,%PATH%%cd:~,%"'],
  ])("keeps %j text for a batch file", (argument, quoted) => {
    expect(commandLine("C:\\R&D\\npm.CMD", [argument], "C:\\Windows")).toEqual({
      program: "C:\\Windows\\System32\\cmd.exe",
      line: `/d /e:on /v:off /s /c ""C:\\R&D\\npm.CMD" ${quoted}"`,
    })
  })

  it.each([
    ["C:\\Windows\\CMD.EXE", ["/c", 'cd "a b" && dir'], '/c "cd "a b" && dir"'],
    ["C:\\Windows\\CMD.EXE", ["/c", "dir", "a b"], '/c dir "a b"'],
    ["C:\\mycmd.exe", ["/c", '"a"'], String.raw`/c "\"a\""`],
  ])("leaves the quotes of a line for cmd alone: %s %j", (file, args, line) =>
    expect(commandLine(file, args, "C:\\Windows").line).toBe(line),
  )

  it("is refused if Windows would cut it", () => {
    expect(() => commandLine("a.bat", ["x\ncalc"], "")).toThrow("line break")
    expect(() => commandLine("a.bat", ["x".repeat(8_200)], "")).toThrow("Windows takes 8191")
    expect(() => commandLine("a.exe", ["x".repeat(33_000)], "")).toThrow("Windows takes 32766")
  })
})

/** node-pty's Windows half as its source has it, with the test in the part of ConPTY. */
const standIn = () => {
  const bus = new EventEmitter()
  const listen = (name: string) => (listener) => bus.on(name, listener)
  const agent = {
    innerPid: 0,
    inSocket: new Writable({ write: () => {} }),
    onError: listen("failed"),
    _$onProcessExit: (exitCode) => bus.emit("exit", { exitCode }),
    _conoutSocketWorker: { onReady: listen("ready"), dispose: vi.fn() },
  }
  const pty = {
    _agent: agent,
    onData: listen("data"),
    onExit: listen("exit"),
    pause: vi.fn(),
    resume: vi.fn(),
    kill: vi.fn(),
  }
  const consoleHosts = [7]
  const enclosed = new Map()
  const jobs = {
    consoleHosts: () => [...consoleHosts],
    enclose: (pid) => enclosed.set(pid, { kill: vi.fn(), release: vi.fn() }).get(pid),
  }
  const events = { onStart: vi.fn(), onOutput: vi.fn(), onExit: vi.fn() }
  const spawn = () => consoleHosts.push(8) && pty
  const opening = openWindowsTerminal(spawn, jobs)({ file: "C:\\x.exe", args: [], size: {} }, events)
  const start = () => {
    agent.innerPid = 42
    bus.emit("ready")
    return opening
  }
  return { bus, agent, pty, enclosed, events, opening, start }
}

describe("on a stand-in for ConPTY, the terminal", () => {
  it("has the program in a job in the turn of its birth, before any output", () => {
    const { start, events, enclosed } = standIn()
    void start()
    expect([...enclosed.keys()]).toEqual([8, 42])
    expect(events.onStart).toHaveBeenCalledWith(42, enclosed.get(42))
  })

  it("reads on at exit though paused, and then frees the worker, the input and its own console host", async () => {
    const { start, agent, pty, events, enclosed } = standIn()
    const terminal = await start()
    terminal.setFlowing(false)
    agent._$onProcessExit(-1073741819)
    terminal.setFlowing(false)
    expect(pty.pause).toHaveBeenCalledOnce()
    expect(pty.resume).toHaveBeenCalledAfter(pty.pause)
    expect(events.onExit).toHaveBeenCalledWith({ exitCode: 0xc0000005, signal: null })
    terminal.close()
    expect(agent._conoutSocketWorker.dispose).toHaveBeenCalled()
    expect(agent.inSocket.destroyed).toBe(true)
    expect(enclosed.get(8).kill).toHaveBeenCalled()
    // It would kill by pids that may be another's by now.
    expect(pty.kill).not.toHaveBeenCalled()
  })

  it("takes no more input than it may hold", async () => {
    const terminal = await standIn().start()
    expect([terminal.write(new Uint8Array(100_000)), terminal.write(new Uint8Array(1))]).toEqual([65_536, 0])
  })

  it("gives the cause of a failed start, and frees the console host", async () => {
    const { bus, opening, enclosed, events } = standIn()
    bus.emit("failed", new Error("Cannot create process, error code: 193"))
    bus.emit("ready")
    await expect(opening).rejects.toThrow("193")
    expect(events.onStart).not.toHaveBeenCalled()
    expect(enclosed.get(8).kill).toHaveBeenCalled()
  })
})
