import { expect, it } from "vitest"
import { collect, openYard } from "./rig.js"

const asks = String.raw`stty raw -echo; for n in 1 2; do echo go-$n; head -c 1 >/dev/null; printf '\033[5nasked-%s\n' $n; done; cat -v`

it("leaves queries to a viewer for as long as it is there", async () => {
  const session = await (await openYard()).sh(asks)
  await session.wait({ pattern: "go-1" })
  const viewer = new AbortController()
  expect(await session.leaveQueriesToViewer(viewer)).toBe(await session.cursor())
  await session.send({ text: "x" }, { pattern: "go-2" })
  viewer.abort()
  await session.send({ text: "x" }, { pattern: String.raw`\[0n` })
  await session.send({ text: "." }, { pattern: String.raw`\.` })
  expect((await session.read()).text).toMatch(/asked-2\n\^\[\[0n\.$/)
})

it("answers no query in a session that is spawned so", async () => {
  const args = ["-c", String.raw`stty raw -echo; printf '\033[5nasked\n'; cat -v`]
  const session = await (await openYard()).spawn({ command: "sh", args, answerQueries: false })
  await session.wait({ pattern: "asked" })
  await session.send({ text: "." }, { pattern: String.raw`\.` })
  expect((await session.read()).text).toMatch(/asked\n\.$/)
})

it("follows a shell's commands, names its foreground job, and is empty without integration", async () => {
  const yard = await openYard()
  const shell = await yard.spawn({ command: "bash", args: ["--norc"] })
  expect(await collect(shell.followShell())).toEqual([])
  await shell.restart({ shellIntegration: true })
  const reaches = async (wanted: object) => {
    for await (const state of shell.followShell()) if (JSON.stringify(state) === JSON.stringify(wanted)) return
    throw new Error("The shell ended.")
  }
  await reaches({ atPrompt: true, commands: 0 })
  await shell.send({ text: "cat; (exit 4)\n" })
  await reaches({ atPrompt: false, commands: 0 })
  expect((await shell.foreground())?.name).toBe("cat")
  await shell.endInput()
  await reaches({ atPrompt: true, commands: 1, exitCode: 4 })
  await shell.kill()
  expect(await shell.foreground()).toBeUndefined()
})

it("adds tags to those that a session has, up to the limit", async () => {
  const session = await (await openYard()).spawn({ command: "cat", tags: { a: "1", b: "1" } })
  await session.addTags({ b: "2", c: "2" })
  const many = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [index, ""]))
  await expect(session.addTags(many)).rejects.toMatchObject({ field: "tags" })
  expect((await session.info()).tags).toEqual({ a: "1", b: "2", c: "2" })
})
