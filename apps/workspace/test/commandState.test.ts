import { commandStateOf, followList, runCommand } from "@ptyard/workspace"
import { expect, it } from "vitest"
import { open, run } from "./harness.js"

const watching = async (shell: string) => {
  const { workspace, viewer, owner, root } = await open({ shell })
  const stateOf = (name: string) =>
    viewer
      .all("terminal_list")
      .at(-1)
      ?.terminals.find(({ id }) => id === name)?.commandState
  const outcomeOf = async (name: string) => {
    await viewer.until(() => stateOf(name) !== undefined && stateOf(name)?.status !== "running")
    return Object.values(stateOf(name)!).join(" ").trim()
  }
  const start = (name: string, command: string) => run(workspace.run(name, { name, command }))
  return { workspace, viewer, owner, root, start, outcomeOf }
}

it.each(["bash", "sh"])("tells how a command ended in %s, whose shell stays", async (shell) => {
  const { workspace, start, outcomeOf } = await watching(shell)
  const outcomes = {
    true: "done 0",
    "ls /nonexistent": "failed 2",
    "true\nsleep 0.5\n(exit 3)": "failed 3",
    "for n in 1\ndo false\ndone": "failed 1",
    "exit 4": "failed 4",
    'sh -c "[ !x ] && exit 5"': "failed 5",
    "# only a comment": "done 0",
  }
  const seen = Object.keys(outcomes).map(async (command, index) => {
    await start(`t${index}`, command)
    return outcomeOf(`t${index}`)
  })
  expect(await Promise.all(seen)).toEqual(Object.values(outcomes))
  expect((await run(workspace.list)).filter(({ running }) => running)).toHaveLength(6)
})

it("runs until it is interrupted, keeps its outcome through later typing, and starts afresh at a restart", async () => {
  const { workspace, viewer, start, outcomeOf } = await watching("bash")
  await run(workspace.create("a"))
  expect((await start("a", "echo up-$((1)) | cat - /dev/tty")).commandState).toEqual({
    status: "running",
    exitCode: null,
  })
  await viewer.sees("a", /up-1/)
  await run(workspace.key("a", "Ctrl+C"))
  expect(await outcomeOf("a")).toBe("failed 130")
  await run(workspace.input("a", "true\recho later-$?\r"))
  await viewer.sees("a", /later-0/)
  expect(await outcomeOf("a")).toBe("failed 130")

  expect((await start("a", "cat")).commandState?.status).toBe("running")
  await run(workspace.kill("a"))
  expect(await outcomeOf("a")).toBe("stopped")
})

it("tells how a command ended that the host ran by itself", async () => {
  const { owner, root, outcomeOf } = await watching("bash")
  const options = { id: "a", project: root, shell: { command: "bash", args: ["-i"] }, terminal: { screen: "live" } }
  await run(runCommand(owner, { name: "a", command: "false" }, options))
  expect(await outcomeOf("a")).toBe("failed 1")
})

it.each([
  ["deleted", []],
  ["edited", [{ name: "a", command: "true" }]],
])("has no state once it has been %s, even if it comes back, until it is run again", async (_, list) => {
  const { owner, start, outcomeOf } = await watching("bash")
  const standing = async () => (await run(owner.list)).map((info) => [info.title, commandStateOf(info)?.status])
  await start("a", "false")
  expect(await outcomeOf("a")).toBe("failed 1")
  for (const commands of [list, [{ name: "a", command: "false" }]]) await run(followList(owner, commands))
  expect(await standing()).toEqual([["a (old)", undefined]])
  await start("a", "cat")
  await run(followList(owner, list))
  expect(await standing()).toEqual([["a", "running"]])
})

it("does not claim to know in a shell that has no marks", async () => {
  const { start, outcomeOf } = await watching("rbash")
  await start("a", "true")
  expect(await outcomeOf("a")).toBe("unknown")
})

it("leaves queries to the front end", async () => {
  const { workspace, viewer, start } = await watching("bash")
  await start("a", String.raw`printf '\033[5nasked-%s\n' 1; read -r line; echo length-${"$"}{#line}`)
  await viewer.sees("a", /asked-1/)
  await run(workspace.key("a", "Enter"))
  await viewer.sees("a", /length-0/)
})
