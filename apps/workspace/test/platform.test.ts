import { FakeDriver } from "@ptyard/testing"
import type { Platform } from "@ptyard/workspace"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { failure, open, run } from "./harness.js"

const on = async (platform: Partial<Platform>, shell?: string) => {
  const fake = new FakeDriver()
  const whole = { os: "linux", parentPid: 100, home: "/home/me", env: {}, exists: () => false, ...platform }
  return { fake, ...(await open({ platform: whole, shell }, fake.layer)) }
}

const gitBash = "C:\\Program Files\\Git\\bin\\bash.exe"
const env = { SHELL: "C:\\msys\\zsh.exe", ProgramFiles: "C:\\Program Files", COMSPEC: "C:\\Windows\\cmd.exe" }

it.each([
  { setting: "pwsh.exe", env, present: [env.SHELL, gitBash], command: "pwsh.exe", args: [] },
  { env, present: [env.SHELL, gitBash], command: env.SHELL, args: ["-i"] },
  { env, present: [gitBash], command: gitBash, args: ["-i"] },
  { env, present: [], command: env.COMSPEC, args: [] },
  { env: {}, present: [], command: "powershell.exe", args: [] },
])("on Windows chooses $command", async ({ setting, env, present, command, args }) => {
  const { workspace, fake } = await on({ os: "win32", env, exists: (path) => present.includes(path) }, setting)
  await run(workspace.create("a"))
  expect(fake.spawned[0]?.spec).toMatchObject({ command: expect.stringContaining(command), args })
})

it.each([
  ["darwin", 1, [true, false]],
  ["darwin", 100, [false, false]],
  ["linux", 1, [false, false]],
])("on %s with parent %i explains the camera and microphone: %j", async (os, parentPid, expected) => {
  const { workspace } = await on({ os, parentPid })
  await failure(workspace.create("refused", { cwd: ".." }))
  await run(workspace.create("a"))
  await run(workspace.create("b"))
  expect((await run(workspace.replay)).map(({ data }) => data.includes("microphone"))).toEqual(expected)
})

it("takes ~ from the platform, and shows it in the banner", async () => {
  const fake = new FakeDriver({ programs: { sh: (shell) => Effect.andThen(shell.readLine, Effect.never) } })
  const platform = { os: "linux", parentPid: 100, home: "/home/me", env: {}, exists: () => false }
  const { workspace } = await open({ platform, root: "/home/me/app" }, fake.layer)
  expect(await run(workspace.run("a", { name: "a", command: "ls", cwd: "~/app/web" }))).toMatchObject({
    cwd: "/home/me/app/web",
  })
  expect((await run(workspace.read("a"))).data).toContain("> ls  (~/app/web)")
})
