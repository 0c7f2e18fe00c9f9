import { hostVariables } from "../runtime.js"
import { withoutPagers } from "./pagers.js"
import type { Rules } from "./presets.js"
import type { Recipe } from "./Recipe.js"

type Variables = Readonly<Record<string, string>>

const minimalNames = /^(HOME|PATH|USER|LOGNAME|SHELL|TMPDIR|TZ|LANG|LANGUAGE|LC_[A-Z]+)$/

/** Where Windows keeps itself and the user's files. Without `SystemRoot`, many programs abort at once, Node among them. */
const windowsNames =
  /^(SYSTEMROOT|SYSTEMDRIVE|WINDIR|COMSPEC|PATHEXT|TEMP|TMP|USERNAME|USERPROFILE|HOMEDRIVE|HOMEPATH|(LOCAL)?APPDATA|PROGRAM(DATA|FILES.*|W6432)|OS|PROCESSOR_ARCHITECTURE)$/

/**
 * These describe the terminal that the host itself runs in. A program would believe them over the real size, wrap its
 * output for tmux, draw kitty's images, or ask for a passphrase on the other terminal.
 */
const terminalNames =
  /^(COLUMNS|LINES|TERMCAP|TERM_(PROGRAM(_VERSION)?|SESSION_ID|FEATURES)|LC_TERMINAL(_VERSION)?|TERMINAL_EMULATOR|TMUX(_PANE)?|STY|ZELLIJ(_SESSION_NAME|_PANE_ID)?|WINDOWID|KITTY_(WINDOW_ID|PID|LISTEN_ON|PUBLIC_KEY)|WEZTERM_(PANE|UNIX_SOCKET|EXECUTABLE)|ALACRITTY_(WINDOW_ID|SOCKET)|ITERM_(SESSION_ID|PROFILE)|KONSOLE_(VERSION|DBUS_\w+)|GNOME_TERMINAL_\w+|(VTE|XTERM)_VERSION|WT_(SESSION|PROFILE_ID)|INSIDE_EMACS|(GPG|SSH)_TTY)$/

/** What a login gives. Each variable goes with the first of its group. */
const loginNames = [["SSH_AUTH_SOCK"], ["DISPLAY", "XAUTHORITY"], ["WAYLAND_DISPLAY"]] as const

const only = (variables: Variables, wanted: (name: string) => boolean): Variables =>
  Object.fromEntries(Object.entries(variables).filter(([name]) => wanted(name)))

const bases: Readonly<Record<Rules["environment"], (machine: Variables, isWindows: boolean) => Variables>> = {
  inherit: (machine) => only(machine, (name) => !terminalNames.test(name)),
  minimal: (machine, isWindows) => ({
    ...only(machine, (name) => minimalNames.test(name) || (isWindows && windowsNames.test(name))),
    ...withoutPagers(isWindows),
  }),
  fixed: (machine, isWindows) => ({
    ...only(machine, (name) => name === "HOME" || name === "LANG" || (isWindows && windowsNames.test(name))),
    ...(isWindows
      ? { PATH: `${machine.SYSTEMROOT}\\System32;${machine.SYSTEMROOT}` }
      : { PATH: "/usr/bin:/bin", SHELL: "/bin/sh" }),
  }),
}

/** Whether `env` has the `TERM` of `source` only because it is a copy, as `{ ...process.env, CI: "1" }` is. */
const copiesTerm = (env: Variables, source: Readonly<Record<string, string | undefined>>): boolean => {
  const others = Object.keys(source).filter((name) => name !== "TERM")
  return env.TERM === source.TERM && others.filter((name) => env[name] === source[name]).length > others.length / 2
}

/** A base from an earlier login, with the ssh agent and the display of the caller's, as far as that has them. */
export const withLoginOf = (caller: Variables, base: Variables): Variables => {
  const taken = new Set<string>(loginNames.filter(([first]) => caller[first]).flat())
  return { ...only(base, (name) => !taken.has(name)), ...only(caller, (name) => taken.has(name)) }
}

/** A program's variables: the base, the spawn's own, the hook's, and last the terminal's type. */
export const buildEnvironment = (
  recipe: Pick<Recipe, "environment" | "env" | "unset" | "term">,
  from: {
    readonly machine: Variables
    readonly hook: Variables
    readonly platform: string | undefined
    readonly defaultTerm: string
  },
): Variables => {
  const isWindows = from.platform === "win32"
  // To Windows, `Path` and `PATH` are one variable.
  const spelt = (name: string): string => (isWindows ? name.toUpperCase() : name)
  const respelt = (variables: Variables): Variables =>
    Object.fromEntries(Object.entries(variables).map(([name, value]) => [spelt(name), value]))

  const own = respelt(recipe.env)
  const unset = new Set(recipe.unset?.map(spelt))
  const isCopied = [from.machine, hostVariables()].some((source) => copiesTerm(recipe.env, source))
  const term = recipe.term ?? (isCopied ? undefined : own.TERM) ?? from.defaultTerm
  const base = bases[recipe.environment](respelt(from.machine), isWindows)
  const variables = { ...only({ ...base, ...own }, (name) => !unset.has(name)), ...respelt(from.hook) }
  if (recipe.term !== undefined || !unset.has("TERM")) variables.TERM = term
  // Only the latest macOS has C.UTF-8.
  if (!(variables.LC_ALL || variables.LC_CTYPE || variables.LANG || unset.has("LANG")))
    variables.LANG = from.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8"
  return variables
}
