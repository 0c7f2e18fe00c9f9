import { symlinkSync } from "node:fs"
import { join } from "node:path"
import { describe, it } from "vitest"
import { peer } from "../../../../scripts/peers.js"
import { scratch } from "../rig.js"
import { expectNoDifference, lastSteps, nothingRuns, type Scene, type Step, severalLines } from "./difference.js"

// `set | grep` would not do: under `set -x`, the two halves write their traces in either order.
const dump = "{ set >| ~/set; grep '^[A-Za-z_0-9]*=' ~/set; set -o; trap; alias; } 2>&1 | cat >| ~/state"
const volatile = /^(BASH\w+|RANDOM|EPOCH\w+|LINENO|_)=/

const fail = (code: number) => `(exit ${code})`
const codes = lastSteps(fail)
const rc = (text: string, ...steps: Array<Step>): Scene => ({
  files: { ".shrc": `PS1='$? $ '\n${text}` },
  env: { ENV: "$HOME/.shrc" },
  steps: [...steps, ...codes],
})

const scenes: Record<string, Scene> = {
  "no rc file": { steps: codes },
  "lines that run nothing": rc("", ...nothingRuns(fail), [fail(5), 5], ["# a comment"]),
  "a command of several lines": rc("", ...severalLines),
  "an rc file that fails": rc("false"),
  "a prompt that ends in a dollar": rc("PS1='>$'"),
  "a prompt that is added to and exported, and a child shell": rc(
    "",
    ['export PS1="(venv) $PS1"', 0],
    ["dash"],
    ["false"],
    ["exit 9", 9],
  ),
  "set -e": rc("set -e; test -f nothing && echo there", ["test -f nothing && echo there", 1], [""], ["set +e", 0]),
  "set -u": rc("set -u"),
  "set -x": rc("set -x"),
  "set -a": rc("set -a"),
  "a profile that names the rc file": {
    files: { ".profile": "echo profile; export ENV=~/.shrc", ".shrc": "echo rc" },
    args: ["-l"],
    steps: codes,
  },
}

const bashAsSh = () => {
  const command = join(scratch(), "sh")
  symlinkSync("/bin/bash", command)
  return { command }
}

const mainScenes = ["lines that run nothing", "a profile that names the rc file"]

describe.each([
  ["dash", () => ({ command: "dash" }), Object.keys(scenes)],
  [
    "busybox sh",
    () => ({ command: peer("busybox"), args: ["sh"] }),
    [...mainScenes, "a command of several lines", "set -e", "set -x"],
  ],
  ["bash named sh", bashAsSh, mainScenes],
])("%s behaves the same, and gives true codes, with", (_, shell, names) => {
  it.each(names)("%s", (name) => expectNoDifference({ ...shell(), dump, volatile }, scenes[name]))
})
