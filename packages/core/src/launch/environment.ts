import type { Rules } from "./presets.js"

type Variables = Readonly<Record<string, string>>

/** What the screen emulates, and what the keys are encoded for. */
export const terminalType = "xterm-256color"

const utf8Locale = "C.UTF-8"

const minimalNames = /^(HOME|PATH|USER|LOGNAME|SHELL|TMPDIR|TZ|LANG|LANGUAGE|LC_[A-Z]+)$/

const only = (variables: Variables, wanted: (name: string) => boolean): Variables =>
  Object.fromEntries(Object.entries(variables).filter(([name]) => wanted(name)))

const bases: Readonly<Record<Rules["environment"], (machine: Variables) => Variables>> = {
  // These two describe the host's own terminal, and programs believe them over the real size.
  inherit: (machine) => only(machine, (name) => name !== "COLUMNS" && name !== "LINES"),
  minimal: (machine) => ({ ...only(machine, (name) => minimalNames.test(name)), PAGER: "cat", GIT_PAGER: "cat" }),
  fixed: (machine) => ({
    ...only(machine, (name) => name === "HOME" || name === "LANG"),
    PATH: "/usr/bin:/bin",
    SHELL: "/bin/sh",
  }),
}

/** A program's variables: the base, then each of `added` in turn, and last the terminal's type. */
export const buildEnvironment = (
  kind: Rules["environment"],
  machine: Variables,
  ...added: Array<Variables>
): Variables => {
  const variables: Variables = Object.assign({}, bases[kind](machine), ...added, { TERM: terminalType })
  return variables.LC_ALL || variables.LC_CTYPE || variables.LANG ? variables : { ...variables, LANG: utf8Locale }
}
