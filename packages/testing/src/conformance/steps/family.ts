// Steps that start other processes, and look for them. An identity is `pid:start`, so a reused pid is never ours.
import { type Signal, shellQuote, shellStatus } from "@ptyard/core"
import * as Effect from "effect/Effect"
import type { FakeProcess } from "../../fake/FakeProcess.js"
import { report, reportOutput, reportWord } from "./facts.js"
import { shortName } from "./life.js"
import { define, type FakeShell, perform, render, type Steps } from "./Step.js"

const subshell = (steps: Steps): string => `sh -c ${shellQuote(render(steps))}`

const fork = ({ fake, process }: FakeShell, as: Parameters<FakeProcess["fork"]>[0], steps: Steps): FakeProcess =>
  process.fork(as, (child) => perform(steps, { fake, process: child, pendingTraps: [] }))

/** Where there is no /proc, as on macOS: the digits of a living process's start time. */
const psStart = (pid: string): string => `LC_ALL=C ps -o stat= -o lstart= -p ${pid} | grep -v '^ *Z' | tr -dc 0-9`

/** macOS has no `setsid` command. */
const setsid = (command: string): string =>
  `if command -v setsid >/dev/null; then exec setsid ${command}; else exec perl -MPOSIX -e 'setsid; exec @ARGV' ${command}; fi`

/** A zombie has ended, though it stays in the table until someone reaps it. */
const runningFunction = `running() {
  [ -e /proc/self/stat ] || { [ "$(${psStart("${1%:*}")})" = "\${1#*:}" ]; return; }
  read -r stat 2>/dev/null </proc/\${1%:*}/stat && set -- \${1#*:} $stat && [ $4 != Z ] && [ $4 != X ] && [ "\${23}" = $1 ]
}`

const identityOf = (process: FakeProcess): string => `${process.pid}:0`

const findRunning = ({ fake }: FakeShell, identities: ReadonlyArray<string>): Array<FakeProcess> =>
  fake.live.filter((process) => identities.includes(identityOf(process)))

/** Reports its own identity, under a name. */
export const identify = define<[name: string]>("identify", {
  sh: (name) =>
    reportOutput(
      `identity ${name}`,
      `if [ -e /proc/self/stat ]; then set -- $(cat /proc/$$/stat); echo $1:\${22}; else echo $$:$(${psStart("$$")}); fi`,
    ),
  fake: (shell, name) => report(shell, `identity ${name}`, identityOf(shell.process)),
})

const backgrounds = {
  /** In the program's own process group. */
  child: { as: "group", sh: (command: string) => `${command} &` },
  /** In a process group of its own, as an interactive shell starts it. */
  job: { as: "job", sh: (command: string) => `set -m; ${command} & set +m` },
  /** With no parent and no variables: only its terminal session tells whose it is. */
  orphan: { as: "group", sh: (command: string) => `(env -i PATH="$PATH" ${command} &)` },
  /** In a session of its own. */
  detached: { as: "daemon", sh: (command: string) => `${setsid(command)} &` },
  /** In a session of its own, and with no parent. */
  daemon: { as: "daemon", sh: (command: string) => `(${setsid(command)} &)` },
} as const

export type Background = keyof typeof backgrounds

export const background = define<[kind: Background, steps: Steps]>("background", {
  sh: (kind, steps) => backgrounds[kind].sh(subshell(steps)),
  fake: (shell, kind, steps) => Effect.sync(() => fork(shell, backgrounds[kind].as, steps)),
})

/** Gives a job the terminal until it ends or stops, then reports its `status`. */
export const foreground = define<[steps: Steps]>("foreground", {
  sh: (steps) => `set -m; ${subshell(steps)}; ${reportWord("status", "$?")}`,
  fake: (shell, steps) =>
    Effect.gen(function* () {
      const job = fork(shell, "foreground", steps)
      yield* job.until(() => !job.running || job.stopped)
      yield* report(
        shell,
        "status",
        shellStatus(job.status ?? { exitCode: null, signal: job.signals.at(-1) as Signal }),
      )
    }),
})

/** Reports which of these identities are `running`. */
export const probe = define<[identities: ReadonlyArray<string>]>("probe", {
  sh: (identities) => `${runningFunction}
${reportOutput("running", `for id in ${identities.map(shellQuote).join(" ")}; do running $id && echo $id; done`)}`,
  fake: (shell, identities) => report(shell, "running", findRunning(shell, identities).map(identityOf).join("\n")),
})

/** Signals those of these identities that still run. */
export const send = define<[signal: Signal, identities: ReadonlyArray<string>]>("send", {
  sh: (signal, identities) => `${runningFunction}
for id in ${identities.map(shellQuote).join(" ")}; do running $id && kill -s ${shortName(signal)} \${id%:*}; done`,
  fake: (shell, signal, identities) =>
    Effect.sync(() => {
      for (const process of findRunning(shell, identities)) process.kill(signal)
    }),
})

/** Does nothing, but puts a word of letters and digits in the program's command line. */
export const label = define<[word: string]>("label", { sh: () => ":", fake: () => Effect.void })

/** Reports the pids that are `labelled` with a word. It takes the word in two halves, so as not to find itself. */
export const findLabelled = define<[start: string, end: string]>("findLabelled", {
  sh: (start, end) => `word=${start}''${end}; found=
[ -e /proc/self/stat ] || found=$(ps -ww -A -o pid= -o args= | WORD=$word awk 'index($0, ENVIRON["WORD"]) { print $1 }')
for process in /proc/[0-9]*; do
  read -r line 2>/dev/null <$process/cmdline && case $line in *$word*) found="$found \${process#/proc/}";; esac
done
${reportWord("labelled", '"$found"')}`,
  fake: (shell, start, end) => {
    const found = shell.fake.live.filter(({ spec }) => spec.args.some((word) => word.includes(start + end)))
    return report(shell, "labelled", found.map(({ pid }) => pid).join(" "))
  },
})
