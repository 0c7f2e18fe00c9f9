import { mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { beforeAll, expect, it } from "vitest"
import { openYard } from "../../../../packages/embed/test/rig.js"
import { peer } from "../../../../scripts/peers.js"
import { ptyardLine } from "../cli.js"
import { userOfFile } from "./rig.js"

const user = userOfFile()
const bin = join(user.root, "bin")

beforeAll(async () => {
  mkdirSync(bin)
  writeFileSync(join(bin, "ptyard"), `#!/bin/sh\nexec '${ptyardLine.join("' '")}' "$@"`, { mode: 0o755 })
  writeFileSync(join(user.directory, "edited.ts"), "")
  await user.run("start", "test:watch", "--no-wait", "--", "cat")
})

it.each([
  ["bash", ["--norc"], 'eval "$(ptyard completions bash)"'],
  ["zsh", ["-f"], 'autoload -U compinit; compinit -uD; eval "$(ptyard completions zsh)"'],
  ["fish", ["--no-config"], "ptyard completions fish | source"],
])("has Tab complete a command, a terminal, an option and a file in %s", async (shell, args, load) => {
  const yard = await openYard()
  const env = { ...user.env, PATH: `${bin}:/usr/bin:/bin` }
  const session = await yard.spawn({ command: shell === "bash" ? shell : peer(shell), args, cwd: user.directory, env })
  await session.send({ lines: [load] }, { timeoutMs: 120_000 })
  await session.type({ data: "ptyard wa\\ttest:w\\t--sin\\tedi\\t" })
  await session.expect({ screen: { text: "ptyard wait test:watch --since edited.ts" }, timeoutMs: 120_000 })
})

it.each([
  [
    ["daemon", "st"],
    ["status", "stop"],
  ],
  [
    ["wait", "x", "--until", "i"],
    ["input", "idle"],
  ],
  [["mcp", "--max-s"], ["--max-sessions"]],
  [["kill", "test:watch", ""], []],
  [["start", "x", "--", "ls", "--"], []],
])("offers after %j only %j", async (words, offered) => {
  const { stdout } = await user.run("completions", "bash", ...words)
  expect(stdout.match(/^\S+/gm) ?? []).toEqual(offered)
})
