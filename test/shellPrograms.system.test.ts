import { spawnSync } from "node:child_process"
import { extname, relative } from "node:path"
import { expect, it } from "vitest"
import { peer } from "../scripts/peers.js"
import { shellPrograms } from "../scripts/shellPrograms.js"
import { root } from "../scripts/workspace.js"

/** shellcheck knows only sh and bash, so the other shells check their own syntax, or simply run the file. */
const checkers = {
  ".sh": () => [peer("shellcheck"), "--shell=sh"],
  ".bash": () => [peer("shellcheck"), "--shell=bash"],
  ".zsh": () => [peer("zsh"), "-fn"],
  ".fish": () => [peer("fish"), "--no-config", "--no-execute"],
  ".nu": () => [peer("nu"), "--no-config-file"],
  ".ps1": () => [peer("pwsh"), "-NoProfile", "-File"],
}

it.each(shellPrograms.map((path) => relative(root, path)))("finds no fault in %s", (path) => {
  const [checker, ...flags] = checkers[extname(path)]()
  const { stdout, stderr, status } = spawnSync(checker, [...flags, path], { cwd: root, encoding: "utf8" })
  expect({ faults: stdout + stderr, status }).toEqual({ faults: "", status: 0 })
})
