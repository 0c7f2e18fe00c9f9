import { describe, it } from "vitest"
import { peer } from "../../../../scripts/peers.js"
import { someOf } from "../../../../test/long.js"
import { expectNoDifference, keys, lastSteps, nothingRuns, redraws, type Scene, type Step } from "./difference.js"

const dump = "begin; set --long; functions --all --names; history; end >~/state"
const volatile = /^(fish_pid|last_pid|CMD_DURATION|STARSHIP_\w+|__fish_\w+|_)\b/

const fail = (code: number) => `sh -c 'exit ${code}'`
const codes = lastSteps(fail)
const config = ".config/fish/config.fish"
const rc = (text: string, ...steps: Array<Step>): Scene => ({
  files: {
    [config]: `set -g fish_greeting; set -g fish_autosuggestion_enabled 0\nfunction fish_prompt; echo "$pipestatus> "; end\n${text}`,
    // Without these, fish starts a job that reads every manual page.
    ".local/share/fish/generated_completions/none": "",
    ".cache/fish/generated_completions/none": "",
  },
  steps: [...steps, ...codes],
})
const again: Step = [`source ~/${config}`, 0]

const scenes = (): Record<string, Scene> => ({
  "lines that run nothing": rc("", ...nothingRuns(fail), [fail(5), 5], ["# a comment"], ["echo )"], [keys("Ctrl+C")]),
  "a prompt that is drawn again": rc("", ...redraws(fail)),
  "a command of several lines": rc("", ["if true"], [fail(6)], ["end", 6]),
  "commands that leave $status alone": rc(
    "",
    ["false", 1],
    ["set name value", 0],
    ["echo $status", 0],
    ["no-such-command", 127],
  ),
  "handlers that read $status": rc(
    'function show --on-event fish_postexec --on-event fish_preexec --on-event fish_prompt; echo "[$status $pipestatus]"; end',
    again,
    ["false | true", 0],
  ),
  "a prompt that is replaced, and a child shell": rc(
    "",
    ["function fish_prompt; echo 'new> '; end", 0],
    ["sh"],
    ["false"],
    ["exit 9", 9],
  ),
  starship: rc(
    `set -x STARSHIP_CONFIG ~/.starship; printf 'format="$status$line_break$character"\\n[status]\\ndisabled=false' >~/.starship; ${peer("starship")} init fish | source`,
  ),
  "a login shell": { ...rc("status is-login; and echo login"), args: ["-l"] },
  "--no-config": { ...rc("echo wrong"), args: ["--no-config"] },
})

describe.each(["fish", "fish4"] as const)("%s behaves the same, and gives true codes, with", (name) => {
  it.each(someOf(Object.entries(scenes()), 2, name === "fish" ? 0 : 1))("%s", (_, scene) =>
    expectNoDifference({ command: peer(name), dump, volatile }, scene),
  )
})
