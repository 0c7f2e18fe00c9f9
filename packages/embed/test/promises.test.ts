import { DriverError, InvalidArgumentError, open, PermissionError, presets, SessionNotFoundError } from "ptyard"
import { FakeDriver } from "ptyard/testing"
import { expect, it } from "vitest"
import { collect, isRunning, linesAtExit, openYard } from "./rig.js"

it("ends every owner's programs when it goes out of scope", async () => {
  const pids = []
  {
    await using yard = await open()
    for (const owner of [yard, yard.forOwner("bob")])
      pids.push((await (await owner.spawn({ command: "cat" })).info()).pid)
    expect(pids.map(isRunning)).toEqual([true, true])
  }
  expect(pids.map(isRunning)).toEqual([false, false])
})

it("has a second close wait for the programs too", async () => {
  const yard = await openYard({ graceMs: 100 })
  const session = await yard.sh("trap '' TERM HUP; echo ready; read line")
  const { info } = await session.wait({ pattern: "ready" })
  await Promise.race([yard.close(), yard.close()])
  expect(isRunning(info.pid)).toBe(false)
})

it("keeps its own sessions from an owner with an everyday name", async () => {
  const yard = await openYard()
  await yard.spawn({ command: "cat" })
  expect([await yard.forOwner("default").list(), await yard.owners()]).toEqual([[], [yard.name]])
})

it("says in the exit status that the time limit ended the program", async () => {
  const session = await (await openYard()).spawn({ command: "cat", timeoutSeconds: 1 })
  expect((await session.exit()).timedOut).toBe(true)
})

it("rejects with the error classes themselves", async () => {
  const yard = await openYard()
  const session = await yard.spawn({ command: "cat" })
  expect(await yard.get(session.id)).toBe(session)
  await expect(yard.forOwner("bob").get(session.id)).rejects.toBeInstanceOf(SessionNotFoundError)
  await expect(session.type({ keys: ["Entre"] })).rejects.toBeInstanceOf(InvalidArgumentError)
  await expect(session.send("ls\n")).rejects.toThrow(String.raw`{ text: "ls\n" }`)
  await expect(open({ driver: "nope" })).rejects.toBeInstanceOf(DriverError)
  for (const field of ["history", "maxSessions", "maxSesions"])
    await expect(open({ [field]: "x" })).rejects.toMatchObject({ field })
})

it("aborts a wait with the signal's reason, and kills nothing", async () => {
  const session = await (await openYard()).spawn({ command: "cat" })
  const controller = new AbortController()
  const pending = [session.wait({ signal: controller.signal }), collect(session.stream({ signal: controller.signal }))]
  controller.abort("enough")
  expect(await Promise.allSettled(pending)).toMatchObject([{ reason: "enough" }, { reason: "enough" }])
  expect((await session.send({ text: "still here\n" })).text).toBe("still here\nstill here")
})

it("aborts a spawn that is waiting for permission, and tells the one who was asked", async () => {
  const controller = new AbortController()
  let asked: AbortSignal
  const permission = (_, signal) => {
    asked = signal
    return new Promise(() => queueMicrotask(() => controller.abort("no time")))
  }
  const yard = await openYard({ permission })
  await expect(yard.spawn({ command: "cat", signal: controller.signal })).rejects.toBe("no time")
  expect([asked.aborted, await yard.list()]).toEqual([true, []])
})

it("takes a preset, a permission function and an environment hook", async () => {
  const yard = await openYard({
    ...presets.agent,
    permission: async ({ kind }) => kind === "shell",
    environmentHook: async ({ id }) => ({ ID: id }),
  })
  expect(await linesAtExit(await yard.sh("echo $ID $PAGER; stty size", { name: "one" }))).toEqual(["one cat", "40 120"])
  await expect(yard.sh("true", { cwd: "/" })).rejects.toBeInstanceOf(PermissionError)
})

it("stops pacing the program when a loop is left", async () => {
  const session = await (await openYard({ maxOutput: 1_000 })).sh("seq 200000")
  for await (const { text } of session.stream()) if (text !== "") break
  expect(await session.exit()).toMatchObject({ exitCode: 0 })
})

it("gives every event since the call, on any driver's layer", async () => {
  const yard = await openYard({ driver: new FakeDriver({ programs: { app: (program) => program.write("hi") } }).layer })
  const events = yard.events()
  expect(await linesAtExit(await yard.spawn({ command: "app" }))).toEqual(["hi"])
  await yard.close()
  expect((await collect(events)).map(({ type }) => type)).toEqual(["created", "exited", "removed"])
})

it("gives no more lines once a loop is aborted, even of those that it already has", async () => {
  const session = await (await openYard()).sh("seq 5000")
  await session.exit()
  const [controller, seen] = [new AbortController(), []]
  const follow = async () => {
    for await (const { number } of session.followLines({ signal: controller.signal }))
      if (seen.push(number) === 24) controller.abort("enough")
  }
  await expect(follow()).rejects.toBe("enough")
  expect(seen.length).toBe(24)
})

it("has the caller's frame in a rejection's stack, awaited or not", async () => {
  const yard = await openYard()
  function deploy() {
    return yard.spawn({ command: "no-such-program" })
  }
  const { stack } = await deploy().catch((error) => error)
  expect(stack).toMatch(/^SpawnError: The program "no-such-program" was not found.*\n +at deploy /s)
})

it("names a shell's foreground job, and signals that alone", async () => {
  const session = await (await openYard()).spawn({ command: "sh" })
  await session.type({ text: "sleep 600; echo status=$?\n" })
  await expect.poll(async () => (await session.foreground())?.name, { timeout: 60_000 }).toBe("sleep")
  await session.signalForeground("SIGKILL")
  expect((await session.wait({ pattern: "status=137" })).reason).toBe("pattern")
  expect(await session.foreground()).toMatchObject({ name: "sh", pid: (await session.info()).pid })
})
