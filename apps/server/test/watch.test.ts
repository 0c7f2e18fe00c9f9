import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { presets, Sessions } from "@ptyard/core"
import { listWatchLinks, watchInBrowser } from "@ptyard/server"
import { FakeDriver } from "@ptyard/testing"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { expect, it } from "vitest"
import { eventually } from "./rig/Caller.js"
import { untilTestEnds } from "./rig/inMemory.js"
import { callerOf } from "./rig/onLoopback.js"
import { scratch } from "./rig/scratch.js"

const watching = async () => {
  const fake = new FakeDriver({ raw: true })
  const { owner } = await untilTestEnds(
    Effect.gen(function* () {
      const registry = yield* Layer.build(Layer.provide(Sessions.layer(presets.agent), fake.layer))
      const [owner, other] = yield* Effect.provide(Effect.forEach(["agent", "other"], Sessions.forOwner), registry)
      yield* owner!.spawn({ name: "deploy:1", command: "deploy" })
      yield* other!.spawn({ name: "hidden", command: "hidden" })
      return { owner: owner! }
    }),
  )
  const dir = scratch()
  const watch = await untilTestEnds(watchInBrowser(owner, { dir, project: "/agent/project" }))
  return { ...watch, owner, dir, fake, caller: callerOf(watch.link).as(watch.link.split("#token=")[1]!) }
}

it("lets the holder of the link watch and type into one owner's sessions, and start none", async () => {
  const { caller, fake } = await watching()
  for (const path of ["", "/deploy:1/restart", "/deploy:1/remove", "/deploy:1/disown"])
    expect(await caller.status("POST", `/pty-sessions${path}`)).toBe(403)
  const program = fake.spawned[0]!
  program.print("Password: ")
  const viewer = await caller.anonymous.view("deploy:1", { ticket: await caller.ticket("deploy:1") })
  viewer.socket.send("hunter2\r")
  await eventually(() => expect([viewer.text, program.input]).toEqual(["Password: ", "hunter2\r"]))
  program.exit(4)
  expect(await viewer.closed).toEqual({ code: 1000, reason: "exited 4" })
  expect(await caller.ok("GET", "/overview")).toMatchObject({
    project: "/agent/project",
    canCreate: false,
    terminals: [{ id: "deploy:1", status: "exited", exitCode: 4, liveScreen: true }],
  })

  expect(await caller.upgradeStatus("hidden")).toBe(404)
  expect(await caller.anonymous.status("GET", "/pty")).toBe(401)
  expect([await caller.status("POST", "/pty"), await caller.status("POST", "/commands/a/run")]).toEqual([403, 403])
})

it("ends a session at a DELETE, and leaves it for its owner to read", async () => {
  const { caller, fake, owner } = await watching()
  fake.spawned[0]!.print("halfway")
  const viewer = await caller.view("deploy:1")
  expect(await caller.ok("DELETE", "/pty/deploy:1")).toBe(true)
  const session = await Effect.runPromise(owner.get("deploy:1"))
  const [info, output] = await Effect.runPromise(Effect.all([session.info, session.read()]))
  expect([info.status, output.text]).toEqual(["killed", "halfway"])
  expect(await viewer.closed).toEqual({ code: 1000, reason: expect.stringMatching(/^exited/) })
  expect(await caller.ok("GET", "/overview")).toEqual({
    project: "/agent/project",
    canCreate: false,
    terminals: [expect.objectContaining({ id: "deploy:1", status: "exited", createdAt: info.createdAt })],
  })
})

it("keeps the link in a private file while it lasts, and leaves the sessions running", async () => {
  const { caller, link, file, dir, fake, stop } = await watching()
  expect([readFileSync(file, "utf8"), statSync(file).mode & 0o777]).toEqual([`${link}\n`, 0o600])
  // Above the largest pid that Linux gives.
  writeFileSync(join(dir, "links", "4194305-dead.txt"), "")
  expect(await Effect.runPromise(listWatchLinks(dir))).toEqual([{ file, pid: process.pid }])

  const viewer = await caller.view("deploy:1")
  await stop()
  expect([(await viewer.closed).code, existsSync(file), fake.live.length]).toEqual([1001, false, 2])
})
