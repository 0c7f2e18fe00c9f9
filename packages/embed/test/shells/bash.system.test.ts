import { describe, it } from "vitest"
import { peer } from "../../../../scripts/peers.js"
import { someOf } from "../../../../test/long.js"
import {
  expectNoDifference,
  keys,
  lastSteps,
  nothingRuns,
  redraws,
  type Scene,
  type Step,
  severalLines,
} from "./difference.js"

const dump = "{ unset PS1; declare -p; set -o; shopt; trap; alias; declare -F; history; } 2>&1 | cat >| ~/state"
const volatile =
  /^(declare \S+ )?(BASH_(ARG[CV]|COMMAND|REMATCH|LINENO|SOURCE|CMDS)|BASHPID|S?RANDOM|SECONDS|EPOCH\w+|STARSHIP_(SESSION_KEY|\w*TIME|DURATION)|DIRENV_\w+|_)\b/

const fail = (code: number) => `(exit ${code})`
const codes = lastSteps(fail)
const rc = (text: string, ...steps: Array<Step>): Scene => ({
  files: { ".bashrc": `PS1='$ '\n${text}` },
  steps: [...steps, ...codes],
})
const again: Step = ["source ~/.bashrc", 0]
/** Until bash takes the terminal back, a wait for input sees a stopped job, and ends after half a second of that. */
const suspend = (session) => session.send(keys("Ctrl+Z"), { pattern: "Stopped", as: "watcher" })
const showStatus = `show() { echo "[$? \${PIPESTATUS[*]} $_]"; }`

/** The way of bash-preexec and of command timers: the first command after the last hook is taken for the user's. */
const preexec = `
  before() { [[ $armed ]] || return 0; armed=; echo "about to run $BASH_COMMAND"; }
  arm() { armed=yes; }
  trap before DEBUG; PROMPT_COMMAND=arm`

const scenes = (isModern: boolean): Record<string, Scene> => {
  /** Before 5.1 the code is in PS1, so it is lost for one prompt when a hook comes after ours. */
  const ifModern = (code: number) => (isModern ? code : undefined)
  return {
    "lines that run nothing": rc(
      "",
      ...nothingRuns(fail),
      [fail(5), 5],
      ["# a comment"],
      ["if then"],
      ["!nothing"],
      [""],
    ),
    "a prompt that is drawn again": rc("", ...redraws(fail)),
    "a command of several lines": rc("", ...severalLines),
    "a hook that reads $?, PIPESTATUS and $_": rc(
      showStatus,
      ["PROMPT_COMMAND=show; : last", 0],
      ["false | true | (exit 3)", 3],
      [": word", 0],
      ['echo "$_ $? ${PIPESTATUS[*]}"', 0],
      ["false | true", 0],
      ['echo "${PIPESTATUS[*]}"', 0],
    ),
    "a prompt that shows $? after an rc file that fails": rc("PS1='$? $(true)\\# \\! $ '; false"),
    "a hook that is prepended, and sourced again": rc('PROMPT_COMMAND="history -a; $PROMPT_COMMAND"', again, again),
    "a hook that is appended, and sourced again": rc('PROMPT_COMMAND="${PROMPT_COMMAND:+$PROMPT_COMMAND; }true"', [
      "source ~/.bashrc",
      ifModern(0),
    ]),
    "a hook that is replaced": rc("", ["PROMPT_COMMAND=true", 0]),
    "a hook that is unset": rc("", ["unset PROMPT_COMMAND", isModern ? undefined : 0]),
    "a hook that is read-only": rc("readonly PROMPT_COMMAND=true"),
    "a hook that sets PS1 every time": rc(`PROMPT_COMMAND='PS1="[$?] "'`, ...(isModern ? [again] : [])),
    "a substitution that is put before PS1, under a DEBUG trap": {
      ...rc("trap : DEBUG"),
      steps: [
        ['PS1="(venv) $PS1"; false', 1],
        ["PS1='$(true)'$PS1; false", ifModern(1)],
        ["trap - DEBUG; false", 1],
      ],
    },
    "prompts that are replaced": rc("", ["PS0= PS1='new> ' PS2='more> '", 0], ["{"], ["false; }", 1], ["unset PS1", 0]),
    "a prompt that ends in a dollar or a backslash": rc(
      "PS1='>$'",
      ["false", 1],
      ["PS1='C:\\'", ifModern(0)],
      ["PS1='$'", 0],
    ),
    "a prompt of two lines, in colour": rc("PS1='\\[\\e[1m\\]\\s\\[\\e[m\\]\\n\\$ '", ...redraws(fail)),
    "an exported hook and prompt, and a child shell": rc(
      "",
      ['export PS1 PROMPT_COMMAND="history -a; $PROMPT_COMMAND"; bash --norc'],
      ["false"],
      ["dash"],
      ["exit"],
      ["exit 9", 9],
    ),
    starship: rc(
      `export STARSHIP_CONFIG=~/.starship; printf 'format="$status$jobs$line_break$character"\\n[status]\\ndisabled=false\\npipestatus=true' >~/.starship; eval "$(${peer("starship")} init bash)"`,
      again,
    ),
    "set -e": rc(
      "set -e; test -f nothing && echo there",
      ["test -f nothing && echo there", 1],
      ["! true", 1],
      [""],
      ["set +e", 0],
    ),
    "set -u": rc("set -u", again, ["unset PS0 PS2", 0]),
    "set -x": rc("set -x", again),
    "set -a": rc("set -a", again),
    "noclobber, noglob, pipefail, nocasematch and a strange IFS": rc(
      "set -Cf -o pipefail; shopt -s nocasematch extglob; IFS=_",
      again,
    ),
    "an ERR trap": rc("set -E; trap 'echo failed: $?' ERR; false; true", again),
    "a DEBUG trap that prints": rc(`trap 'echo "> $BASH_COMMAND"' DEBUG`),
    "a DEBUG trap that waits for the user's command": rc(preexec, ["echo one", 0], [""], ["echo two", 0]),
    "no line editor": { ...rc(""), args: ["--noediting"] },
    "a login shell": {
      files: { ".bash_profile": "echo profile; PS1='$ '", ".profile": "echo wrong", ".bashrc": "echo wrong" },
      args: ["-l"],
      steps: [["echo $0 $-", 0], ...codes],
    },
    "promptvars off": {
      ...rc("shopt -u promptvars; PS1='$HOME> '"),
      steps: [[fail(4), ifModern(4)], [""], ["shopt -s promptvars", 0], ...codes],
    },
    // These need an array, or would show nothing new on a second version.
    ...(isModern && {
      "no rc file": { steps: codes },
      "a virtual environment": rc(
        `${peer("python3")} -m venv --without-pip ~/venv`,
        [". ~/venv/bin/activate", 0],
        ["false", 1],
        ["deactivate", 0],
      ),
      direnv: rc(
        `eval "$(${peer("direnv")} hook bash)"`,
        ["mkdir p; echo export A=1 >p/.envrc; direnv allow p", 0],
        ["cd p; false", 1],
        again,
        ["cd", 0],
      ),
      "set -e and a command that fails": { files: { ".bashrc": "set -e" }, steps: [["false"]] },
      "aliases and functions named as builtins": rc("alias printf=false local=false set=false; printf() { :; }", [
        "PS1='> '",
        0,
      ]),
      "a job that ends": rc(
        "mkfifo ~/pipe",
        ["{ cat ~/pipe & } 2>/dev/null", 0],
        [": >~/pipe; while [[ -e /proc/$! ]]; do :; done", 0],
        ["cat"],
        [suspend, 148],
        ["fg"],
        [keys("Ctrl+D"), 0],
      ),
      "output that is redirected": rc("", ["exec >~/log", 0], ["echo logged", 0]),
      "vi mode": rc("set -o vi"),
      "logging out": {
        files: { ".profile": "echo profile", ".bash_logout": "echo bye" },
        args: ["--login", "-i"],
        steps: [["logout"]],
      },
      "--noprofile": {
        files: { ".profile": "echo wrong" },
        args: ["--noprofile", "-l"],
        env: { ENV: "~/.profile" },
        steps: codes,
      },
      "--norc": { ...rc("echo wrong"), args: ["--norc"] },
      "-c": { args: ["-c", "echo $0 $-; exit 3"], steps: [] },
      exec: { steps: [["exec bash --norc"], ["false"]] },
      "hooks in an array": rc(
        showStatus,
        ["PROMPT_COMMAND=(show show); : last"],
        ["PROMPT_COMMAND+=('PS1=\"late> \"')", 0],
        ['PROMPT_COMMAND=(false "${PROMPT_COMMAND[@]}")', 0],
      ),
      "an array that is joined into one hook": rc("PROMPT_COMMAND=true", [
        `PROMPT_COMMAND=$(IFS=';'; echo "\${PROMPT_COMMAND[*]}"); false`,
      ]),
      "a hook that adds to PS1 unless it has": rc(`PROMPT_COMMAND='[[ $PS1 == "(x) "* ]] || PS1="(x) $PS1"'`),
      "a DEBUG trap and a hook that sets PS1": rc(`${preexec}; PROMPT_COMMAND='PS1="[$?] "; arm'`, ["echo one", 0]),
      "an exported hook and a prompt that are set again": rc("export PROMPT_COMMAND='history -a' PS1 PS0", again),
    }),
  }
}

describe("bash 4.4 without PS0, standing in for 3.2, behaves the same, and gives true codes, with", () => {
  it.each(["lines that run nothing", "a prompt that is drawn again", "a command of several lines"])("%s", (name) => {
    const { files, steps } = scenes(false)[name]
    const scene = {
      files: { ".bashrc": `${files[".bashrc"]}\n__ptyard_version=302` },
      steps: [...steps, ['test -z "$PS0"', 0]],
    }
    return expectNoDifference({ command: peer("bash4.4"), dump, volatile }, scene)
  })
})

describe.each([
  ["bash", () => "bash", true],
  ["bash 4.4", () => peer("bash4.4"), false],
])("%s behaves the same, and gives true codes, with", (_, command, isModern) => {
  it.each(someOf(Object.entries(scenes(isModern)), isModern ? 1 : 3))("%s", (_, scene) =>
    expectNoDifference({ command: command(), dump, volatile }, scene),
  )
})
