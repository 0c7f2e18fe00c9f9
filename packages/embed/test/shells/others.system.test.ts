// nushell and PowerShell, which have integration as a terminal's own shell.
import { expect, it } from "vitest"
import { peer } from "../../../../scripts/peers.js"
import { exited, exitWith, start } from "./rig.js"

it.each([
  {
    name: "nu",
    files: {
      ".config/nushell/config.nu": `$env.config.show_banner = false
        $env.config.hooks.pre_prompt = [{|| print 'hook' }]
        $env.PROMPT_COMMAND = {|| $"mine($env.LAST_EXIT_CODE)" }`,
    },
    block: ["for i in [1 2] {", 'print $"n($i)"', "}"],
    setting: "let x = 1",
    mine: "mine7",
  },
  {
    name: "pwsh",
    files: { ".config/powershell/Microsoft.PowerShell_profile.ps1": 'function prompt { "mine$?> " }' },
    block: ["foreach ($i in 1, 2) {", '"n$i"', "}"],
    setting: "$x = 1",
    mine: "mineFalse",
  },
])("$name gives true codes, and each command's own output", async ({ name, files, block, setting, mine }) => {
  const sh = await start([peer(name)], files)
  expect(await sh.enter(exitWith(7), "touch never")).toMatchObject({
    ...exited(7),
    text: expect.stringContaining(mine),
  })
  expect((await sh.enter("")).command).toBeUndefined()
  expect(await sh.enter(setting)).toMatchObject(exited(0))
  expect(await sh.enter("no-such-command")).toMatchObject(exited(1))
  expect(await sh.enter("echo 'open")).toMatchObject({ command: { outcome: "refused", cause: "unfinished" } })
  expect(await sh.enter(...block)).toMatchObject({ ...exited(0), text: expect.stringContaining("n1\nn2\n") })
  expect(await sh.enter("echo )", "touch never")).toMatchObject({ heldBack: { why: "failed" } })
  await sh.send({ text: "touch never " })
  expect(await sh.run(`sh -c 'echo a'\n${exitWith(3)}`)).toMatchObject({
    text: "a",
    exitCode: 3,
    cleared: "touch never ",
  })
  expect(await sh.run("printf unended")).toMatchObject({ text: "unended", exitCode: 0 })
  await sh.send({ lines: ["sh -c 'echo begun; exec cat'"] }, { pattern: "^begun" })
  expect(await sh.send({ keys: ["Ctrl+C"] }, { command: "ends" })).toMatchObject(exited(130))
  expect(sh.has("never")).toBe(false)
})
