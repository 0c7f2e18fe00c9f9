// The quick part of both promises, from what is kept of 0.1.0 in the folder of that name. It needs no git history.
import { spawnSync } from "node:child_process"
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { basename, join } from "node:path"
import { tools } from "@ptyard/agent"
import { buildSync } from "esbuild"
import { expect, it } from "vitest"
import { root } from "../../scripts/workspace.js"
import { programFor } from "./declarations.js"
import { Release, scratch, startNode } from "./Release.js"
import { argumentsOf, losses, optionsOf } from "./schemas.js"
import { expectToOpen } from "./stored.js"

const kept = join(root, "test/releases/0.1.0")
const read = (path: string) => readFileSync(join(kept, path), "utf8")

it("fits every declaration of 0.1.0, and would notice a member that went or became required", () => {
  const folder = join(root, ".cache/declarations")
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder, { recursive: true })
  const core = read("api/core.txt")
  const write = (file: string, name: string, report: string) =>
    writeFileSync(join(folder, `${file}.ts`), programFor(name, report, core))
  for (const name of readdirSync(join(kept, "api")).map((file) => basename(file, ".txt")))
    write(name, name, read(`api/${name}.txt`))
  write("wrong-export", "core", core.replace("export const shellQuote", "export const gone"))
  write("wrong-option", "core", core.replace("readonly tap?:", "readonly gone?:"))
  write("wrong-requirement", "core", core.replace("readonly defaultShell:", "readonly defaultShell?:"))

  const config = {
    extends: "../../tsconfig.json",
    // With no paths, `ptyard` is the built package.
    compilerOptions: { paths: {}, noUnusedLocals: false, verbatimModuleSyntax: false },
    include: [".", join(kept, "programs")],
  }
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config))
  const { stdout } = spawnSync(join(root, "node_modules/.bin/tsc"), { cwd: folder, encoding: "utf8" })
  const failed = new Set(stdout.match(/^[^\s(]+/gm))
  expect([...failed], stdout).toEqual(["wrong-export.ts", "wrong-option.ts", "wrong-requirement.ts"])
})

it("runs a driver and services that have only the members of 0.1.0", async () => {
  const outfile = join(root, ".cache/replaced.mjs")
  buildSync({ entryPoints: [join(kept, "programs/replaced.ts")], outfile })
  const { stdout, stderr } = await startNode(scratch(), [outfile]).ended
  expect({ stdout, stderr }).toEqual({ stdout: read("replaced.txt"), stderr: "" })
})

it("takes every tool argument of 0.1.0, and would notice one that went", () => {
  const then = read("tools.txt")
  expect(losses(JSON.parse(then), argumentsOf(tools))).toEqual([])
  expect(losses(JSON.parse(then.replace('"cleanup"', '"gone"')), argumentsOf(tools))).toHaveLength(1)
})

it("takes every option of 0.1.0", () => {
  // test/docs.test.ts holds this page to each command's help.
  const sections = readFileSync(join(root, "docs/cli.md"), "utf8").split("\n## ptyard ")
  for (const [command, ...options] of read("options.txt")
    .trimEnd()
    .split("\n")
    .map((line) => line.split(" ")))
    expect(optionsOf(sections.find((text) => text.startsWith(`${command}\n`))), command).toEqual(
      expect.arrayContaining(options),
    )
})

it("opens the files that 0.1.0 wrote", async () => {
  const home = scratch()
  cpSync(join(kept, "stored"), home, { recursive: true })
  await expectToOpen(new Release("today", root), home)
})
