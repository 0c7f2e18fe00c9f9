import { describe, it } from "vitest"
import { peer } from "../../../../scripts/peers.js"
import {
  expectNoDifference,
  lastSteps,
  nothingRuns,
  redraws,
  type Scene,
  type Step,
  severalLines,
} from "./difference.js"

const dump =
  "{ set +x; typeset -p; setopt; trap; alias; print -l ${(ko)functions} ${(ko)widgets}; history } 2>&1 | cat >| ~/state"
const volatile =
  /\b(RANDOM|SECONDS|EPOCH\w+|TTY\w*|STARSHIP_(SESSION_KEY|\w*TIME|DURATION)|DIRENV_\w+|zsh_scheduled_events|_)\b/

const fail = (code: number) => `(exit ${code})`
const codes = lastSteps(fail)
const prompt = "PS1='%?> '"
const rc = (text: string, ...steps: Array<Step>): Scene => ({
  files: { ".zshrc": `${prompt}\n${text}` },
  steps: [...steps, ...codes],
})
const again: Step = ["source ~/.zshrc", 0]
const everyFile = (folder: string) =>
  Object.fromEntries(
    [".zshenv", ".zprofile", ".zshrc", ".zlogin", ".zlogout"].map((name) => [
      folder + name,
      `echo ${folder}${name} \${ZDOTDIR-unset}`,
    ]),
  )

const scenes = (): Record<string, Scene> => ({
  "lines that run nothing": rc(
    "setopt interactive_comments",
    ...nothingRuns(fail),
    [fail(5), 5],
    ["# a comment"],
    ["fi"],
    ["!nothing"],
    [""],
  ),
  "a prompt that is drawn again": rc("", ...redraws(fail)),
  "a command of several lines": rc("", ...severalLines),
  "hooks that read $?, pipestatus and $_": rc(
    'show() { echo "[$? $pipestatus]" }; precmd() { show }; precmd_functions=(show); preexec_functions=(show); false',
    ["false | true | (exit 3)", 3],
    [": word", 0],
    ['echo "$_ $? $pipestatus"', 0],
  ),
  "a hook that is prepended, and sourced again": rc(
    "quiet() { true }; precmd_functions=(quiet $precmd_functions)",
    again,
    again,
  ),
  "hooks that are replaced": rc(
    "quiet() { true }; precmd_functions=(quiet) preexec_functions=()",
    again,
    ["false", 1],
    ["unset precmd_functions; false", 1],
    ["preexec_functions=()", 0],
  ),
  "a hook that fails": rc("broken() { : ${missing?} }; precmd_functions+=(broken)"),
  "a theme in the manner of oh-my-zsh": rc(
    `setopt prompt_subst; autoload -Uz add-zsh-hook vcs_info; add-zsh-hook precmd vcs_info
    title() { print -n "\\e]2;$1\\a" }; add-zsh-hook preexec title
    PS1=$'%F{blue}%1~%f $(echo git)$vcs_info_msg_0_\\n%(?.ok.no) '; RPS1='%?'`,
    again,
  ),
  "a theme that comes with zsh": rc("autoload -Uz promptinit; promptinit; prompt restore; prompt off", again),
  "a transient prompt":
    rc(`shorten() { PS1='> '; for hook in $precmd_functions; do $hook; done; zle reset-prompt; zle .accept-line }
    zle -N accept-line shorten; precmd() { PS1=$'long\\n> ' }`),
  "a prompt that is finished later": rc(`precmd() { PS1='...> '; exec {later}</dev/null; zle -F $later finish }
    finish() { zle -F $1; exec {later}<&-; PS1='done> '; zle reset-prompt }`),
  "a command that calls the hooks": rc("", ["for hook in $precmd_functions; do $hook; done; false", 1]),
  vared: rc("", ["vared -c answer; false"], ["yes", 1]),
  direnv: rc(
    `eval "$(${peer("direnv")} hook zsh)"`,
    ["mkdir p; echo export A=1 >p/.envrc; direnv allow p", 0],
    ["cd p; false", 1],
    ["cd", 0],
  ),
  starship: rc(
    `export STARSHIP_CONFIG=~/.starship; print 'format="$status$jobs$line_break$character"\\n[status]\\ndisabled=false\\npipestatus=true' >~/.starship; eval "$(${peer("starship")} init zsh)"`,
    again,
  ),
  "set -e": rc("set -e; test -f nothing && echo there", ["test -f nothing && echo there", 1], [""], ["set +e", 0]),
  "set -e and a command that fails": { files: { ".zshrc": `${prompt}; set -e` }, steps: [["false"]] },
  "set -u, set -a and other options": rc(
    "setopt no_unset all_export ksh_arrays sh_word_split warn_create_global no_clobber",
    again,
  ),
  "set -x": rc("set -x", again),
  "an ERR trap": rc("trap 'echo failed: $?' ERR; false"),
  "a DEBUG trap that is not for functions": rc("", [`trap '(( $#funcstack )) || echo "> $ZSH_DEBUG_CMD"' DEBUG`, 0]),
  "no bracketed paste": rc("unset zle_bracketed_paste"),
  "no line editor": rc("unsetopt zle"),
  "a child shell": rc("export PS1", ["zsh"], ["false"], ["exit 9", 9]),
  "a login shell": { files: everyFile(""), args: ["-l"], steps: [...codes, ["logout"]] },
  "ZDOTDIR given": {
    files: { ...everyFile(""), ...everyFile("z/") },
    args: ["-il"],
    env: { ZDOTDIR: "~/z" },
    steps: codes,
  },
  "ZDOTDIR moved by .zshenv": { files: { ...everyFile("z/"), ".zshenv": "ZDOTDIR=~/z" }, args: ["-l"], steps: codes },
  "ZDOTDIR moved by .zprofile": {
    files: { ...everyFile("z/"), ".zprofile": "export ZDOTDIR=~/z" },
    args: ["-l"],
    steps: codes,
  },
  "a .zshenv that turns the other files off": { files: { ...everyFile(""), ".zshenv": "unsetopt rcs" }, steps: codes },
  "-f": { files: everyFile(""), args: ["-f"], steps: [["echo $-", 0], ...codes] },
})

describe("zsh behaves the same, and gives true codes, with", () => {
  it.each(Object.entries(scenes()))("%s", (_, scene) =>
    expectNoDifference({ command: peer("zsh"), dump, volatile }, scene),
  )
})
