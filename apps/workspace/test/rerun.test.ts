import { commandNameOf, followList } from "@ptyard/workspace"
import { expect, it } from "vitest"
import { open, run } from "./harness.js"

it("runs a command again in a finished terminal, at the new size, and a cursor from before still works", async () => {
  const { workspace, viewer, watch } = await open()
  await run(workspace.run("a", { name: "job", command: "seq 1000; exit 1" }))
  await viewer.exitOf("a")
  const { cursor } = await run(workspace.read("a"))

  const again = { name: "again", command: "stty size; exit 2" }
  await run(workspace.run("a", again, { size: { cols: 100, rows: 30 } }))
  await viewer.until(() => viewer.all("terminal_exit").length === 2)
  expect(await run(workspace.read("a", cursor))).toEqual({
    data: viewer.text("a").slice(cursor),
    cursor: viewer.text("a").length,
    running: false,
    exitCode: 2,
  })
  expect(viewer.text("a").slice(cursor)).toMatch(/^\x1bc.*30 100/s)
  expect(await run(workspace.list)).toMatchObject([{ title: "again", command: again }])
  const late = await watch()
  await late.exitOf("a")
  expect(late.text("a")).toBe(viewer.text("a"))
})

it("gives two renamed commands of the same line a terminal each", async () => {
  const { workspace, owner } = await open()
  const workers = (...names: Array<string>) => names.map((name) => ({ name, command: "cat" }))
  for (const command of workers("a", "b")) await run(workspace.run(command.name, command))
  await run(followList(owner, workers("c", "d")))
  expect((await run(owner.list)).map(commandNameOf)).toEqual(["c", "d"])
})
