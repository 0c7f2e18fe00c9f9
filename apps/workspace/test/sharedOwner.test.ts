import { LocalDriver } from "@ptyard/embed"
import { expect, it, onTestFinished, vi } from "vitest"
import { open, run } from "./harness.js"

const script = (name: string, text: string) => ({ name, command: "sh", args: ["-c", text] })

it("relays a session that its owner had before it opened", async () => {
  const { viewer, workspace } = await open({}, LocalDriver.layer(), (owner) =>
    owner.spawn(script("early", "echo before; read line; exit 4")),
  )
  await viewer.sees("early", /before/)
  await run(workspace.key("early", "Enter"))
  expect(await viewer.exitOf("early")).toMatchObject({ exitCode: 4 })
})

it("follows a session that the host starts, renames, restarts and removes by itself", async () => {
  const { viewer, owner, watch } = await open()
  const titles = () =>
    `${viewer
      .all("terminal_list")
      .at(-1)
      ?.terminals.map(({ title }) => title)}`
  const session = await run(owner.spawn(script("job", "echo one; read line")))
  await viewer.sees("job", /one/)
  await run(session.setTitle("renamed"))
  await viewer.until(() => titles() === "renamed")

  await run(session.write("\r"))
  await viewer.exitOf("job")
  await run(session.restart({ args: ["-c", "echo two; exit 2"] }))
  await viewer.until(() => viewer.all("terminal_exit").length === 2)
  expect(viewer.all("terminal_exit").map(({ exitCode }) => exitCode)).toEqual([0, 2])
  expect(viewer.text("job")).toBe((await run(session.read())).text)
  const late = await watch()
  expect([(await late.exitOf("job")).exitCode, late.text("job")]).toEqual([2, viewer.text("job")])

  await run(session.remove)
  await viewer.until(() => titles() === "")
})

it("types a command into a shell, where the terminal last ran another program", async () => {
  vi.stubEnv("SHELL", "/bin/sh")
  onTestFinished(() => void vi.unstubAllEnvs())
  const { viewer, owner, workspace } = await open({ shell: undefined })
  await run(owner.spawn({ name: "job", command: "cat" }))
  await run(workspace.run("job", { name: "job", command: "echo ran-$((6*7))" }))
  expect(await viewer.until(() => /ran-42|invalid option/.exec(viewer.text("job"))?.[0])).toBe("ran-42")
})
