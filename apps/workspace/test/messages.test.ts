import { spawn } from "node:child_process"
import { once } from "node:events"
import { writeFileSync } from "node:fs"
import * as Effect from "effect/Effect"
import { expect, it, onTestFinished } from "vitest"
import WebSocket from "ws"
import { bundled } from "../../../test/bundled.js"
import { open, run, Viewer } from "./harness.js"
import { makeProject } from "./project.js"

it("keeps one terminal's messages in order when each is forked", async () => {
  const { workspace, viewer } = await open()
  const line = "echo $(stty size) abcdefghijklmnopqrstuvwxyz$((6*7))\r"
  const messages = [
    { type: "terminal_create", terminalId: "a", cwd: "", cols: null, rows: 0 },
    { type: "terminal_resize", terminalId: "a", cols: 90.5, rows: 33 },
    ...[...line].map((data) => ({ type: "terminal_input", terminalId: "a", data })),
  ]
  for (const message of messages) Effect.runFork(workspace.handle(message))
  await viewer.sees("a", /33 90 abcdefghijklmnopqrstuvwxyz42/)
  await run(workspace.handle({ type: "terminal_kill", terminalId: "a" }))
  expect(await viewer.exitOf("a")).toMatchObject({ exitCode: null })
})

it("kills a terminal whose input is blocked", async () => {
  const { workspace, viewer } = await open()
  await run(workspace.run("a", { name: "deaf", command: "stty raw -echo; echo deaf-$((1)); sleep 1000" }))
  await viewer.sees("a", /deaf-1/)
  for (let count = 0; count < 8; count++)
    Effect.runFork(workspace.handle({ type: "terminal_input", terminalId: "a", data: "x".repeat(65_536) }))
  await run(workspace.handle({ type: "terminal_kill", terminalId: "a" }))
  await viewer.exitOf("a")
})

it("turns a failed start into a notice, a red line and an exit", async () => {
  const { workspace, viewer } = await open()
  await run(workspace.handle({ type: "terminal_create", terminalId: "a", cwd: "nowhere" }))
  await viewer.exitOf("a")
  expect(viewer.events.slice(1)).toEqual([
    { type: "notice", level: "error", text: expect.stringContaining("nowhere") },
    { type: "terminal_output", terminalId: "a", data: expect.stringMatching(/^\x1b\[0;31m.*nowhere/) },
    { type: "terminal_exit", terminalId: "a", exitCode: null },
  ])
})

it.each([
  ["{oops", "must be JSON"],
  [null, "The message must be an object."],
  [{ type: "reboot" }, "The field type in the message must be "],
  [{ type: "terminal_input", terminalId: "a", data: 7 }, "The field data in the message must be text."],
  [{ type: "run_command", terminalId: "a", command: { name: "x" } }, "command.command in the message is missing"],
  [{ type: "terminal_create", terminalId: "no spaces" }, "name"],
])("answers the bad message %j with a notice", async (message, cause) => {
  const { workspace, viewer } = await open()
  await run(workspace.handle(message))
  expect(await viewer.until(() => viewer.all("notice")[0])).toMatchObject({
    level: "error",
    text: expect.stringContaining(cause),
  })
})

it("says nothing of input for a terminal that has gone", async () => {
  const { workspace, viewer } = await open()
  await run(Effect.andThen(workspace.create("a"), workspace.kill("a")))
  for (const terminalId of ["a", "never"])
    await run(workspace.handle({ type: "terminal_input", terminalId, data: "x" }))
  await run(workspace.handle({ type: "list_commands" }))
  await viewer.until(() => viewer.all("commands")[0])
  expect(viewer.all("notice")).toEqual([])
})

it("saves and lists commands, and warns of a broken file", async () => {
  const { workspace, viewer, file } = await open()
  const commands = [{ name: "dev", command: "npm run dev" }]
  await run(workspace.handle({ type: "save_commands", commands }))
  await run(workspace.handle({ type: "list_commands" }))
  writeFileSync(file, "[,")
  await run(workspace.handle({ type: "save_commands", commands }))
  await run(workspace.handle({ type: "list_commands" }))
  await viewer.until(() => viewer.all("commands")[2])
  expect(viewer.events.slice(1)).toEqual([
    { type: "commands", commands, path: file },
    { type: "commands", commands, path: file },
    { type: "notice", level: "error", text: expect.stringContaining("not saved") },
    { type: "notice", level: "warning", text: expect.stringContaining("line 1, column 2") },
    { type: "commands", commands: [], path: file },
  ])
})

it("refuses a save that would undo a change which the front end has not seen, and shows it that", async () => {
  const { workspace, viewer, file } = await open()
  const [first, byHand, late] = ["a", "b", "c"].map((name) => [{ name, command: "make" }])
  await run(workspace.handle({ type: "save_commands", commands: first }))
  writeFileSync(file, JSON.stringify(byHand))
  await run(workspace.handle({ type: "save_commands", commands: late }))
  await run(workspace.handle({ type: "save_commands", commands: late, basedOn: first }))
  await run(workspace.handle({ type: "save_commands", commands: late }))
  await viewer.until(() => viewer.all("commands")[3])
  expect(viewer.all("commands").map(({ commands }) => commands)).toEqual([first, byHand, byHand, late])
  expect(viewer.all("notice").map(({ text }) => /changed elsewhere/.test(text))).toEqual([true, true])
})

it("serves front ends through the example's WebSocket, one after another", async () => {
  const example = spawn(process.execPath, [bundled("examples/workspace-bridge.ts")], {
    cwd: makeProject().root,
    env: { ...process.env, SHELL: "/bin/sh" },
    stdio: ["ignore", "pipe", "inherit"],
  })
  const exited = once(example, "exit")
  onTestFinished(() => void example.kill())
  const url = String(await once(example.stdout, "data")).trim()
  const connect = async () => {
    const viewer = new Viewer()
    const socket = new WebSocket(url).on("message", (data) => viewer.receive(String(data)))
    await once(socket, "open")
    return { viewer, socket }
  }
  const first = await connect()
  first.socket.send(JSON.stringify({ type: "terminal_create", terminalId: "a" }))
  first.socket.send(JSON.stringify({ type: "terminal_input", terminalId: "a", data: "x=42; echo first-$x\r" }))
  await first.viewer.sees("a", /first-42/)
  first.socket.close()

  const second = await connect()
  second.socket.send(JSON.stringify({ type: "terminal_input", terminalId: "a", data: "echo second-$x\r" }))
  await second.viewer.sees("a", /first-42.*second-42/s)
  example.kill()
  await exited
})

it("names the field of a value that is nested 100,000 deep", async () => {
  const { workspace, viewer } = await open()
  const deep = "[".repeat(100_000) + "]".repeat(100_000)
  await run(workspace.handle(`{"type":"terminal_input","terminalId":"a","data":${deep}}`))
  const { text } = await viewer.until(() => viewer.all("notice")[0])
  expect(text).toBe("The field data in the message must be text.")
})
