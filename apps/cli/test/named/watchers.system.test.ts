// An agent's loop on real watchers and prompts. tsc is among the agent's jobs, in programs.system.test.ts.
import { readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { peer } from "../../../../scripts/peers.js"
import { root } from "../../../../scripts/workspace.js"
import { isLong } from "../../../../test/long.js"
import { eventually, userOfFile } from "./rig.js"

const user = userOfFile()

it("gives the verdict on this save with --since, and without it says that the match is old", async () => {
  const { run, directory } = user.project()
  const file = join(directory, "my file")
  writeFileSync(join(directory, "backup"), "FAIL\n")
  writeFileSync(file, "PASS\n")
  await run("start", "w", "--no-wait", "--", "sh", "-c", "while cat 'my file'; read a; do :; done")
  await eventually(async () => expect((await run("read", "w")).stdout).toBe("PASS\n"))
  // This keeps the older file's time of modification.
  renameSync(join(directory, "backup"), file)
  const ask = ["wait", "w", "--pattern", "PASS|FAIL"]
  expect(await run(...ask)).toMatchObject({
    stdout: "PASS\n",
    stderr: expect.stringMatching(/printed [\d.]+ m?s before this call.*--since FILE/),
  })
  expect(await run(...ask, "--since", "my file", "--timeout", "0")).toMatchObject({
    status: 124,
    stderr: expect.stringContaining("--since 'my file'"),
  })
  await run("send", "w", "--key", "Enter")
  expect(await run(...ask, "--since", file)).toMatchObject({ stdout: "\nFAIL\n", stderr: "", status: 0 })
  expect((await run(...ask, "--since", "absent")).stderr).toContain("there is no absent")
  expect((await run(...ask, "--since", ".")).stderr).toContain("is a directory")
})

it("names the entry of a clack list that is no longer dim", async () => {
  const { run, directory } = user.project()
  symlinkSync(peer("promptLibraries"), join(directory, "node_modules"))
  const options = ["Router", "Pinia", "Vitest"].map((value) => ({ value }))
  const program = `import { multiselect } from "@clack/prompts"; await multiselect(${JSON.stringify({ message: "Features", options })})`
  await run(
    "start",
    "new",
    "--pattern",
    "Vitest",
    "--until",
    "input",
    "--",
    process.execPath,
    "--input-type=module",
    "-e",
    program,
  )
  for (const [key, name] of [
    ["Up", "Vitest"],
    ["Up", "Pinia"],
  ])
    expect((await run("send", "new", "--key", key)).stderr).toMatch(new RegExp(`highlighted on row \\d+: ◻ ${name}]`))
})

it.runIf(isLong)("follows vitest through a broken save and a mended one", async () => {
  const { run, directory } = user.project()
  symlinkSync(join(root, "node_modules"), join(directory, "node_modules"))
  const file = join(directory, "a.test.js")
  writeFileSync(file, 'import { expect, it } from "vitest"\nit("adds", () => expect(1 + 1).toBe(2))\n')
  const ask = ["--pattern", "(PASS|FAIL) +(Waiting|Tests failed)", "--timeout", "200"]
  await run("start", "t", ...ask, "--", process.execPath, "node_modules/vitest/vitest.mjs", "--watch", "--no-cache")
  for (const [sum, verdict] of [
    [3, "FAIL"],
    [2, "PASS"],
  ]) {
    writeFileSync(file, readFileSync(file, "utf8").replace(/toBe\(\d/, `toBe(${sum}`))
    for (const condition of [ask, ask.with(0, "--screen")]) {
      const { stdout, status } = await run("wait", "t", "--since", file, ...condition)
      expect([stdout.match(/(PASS|FAIL)(?= +(Waiting|Tests failed))/g), status]).toEqual([[verdict], 0])
    }
  }
})
