// Steps that wait, handle signals and end. None waits for ever, in case a faulty driver never ends it.
import { type Signal, shellQuote } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { constant, define, perform, render, type Steps } from "./Step.js"

const longestSeconds = 120

export const shortName = (signal: Signal): string => signal.slice("SIG".length)

export const exit = define<[code: number]>("exit", {
  sh: (code) => `exit ${code}`,
  fake: ({ process }, code) => Effect.sync(() => process.exit(code)),
})

/** Sends itself a signal. */
export const raise = define<[signal: Signal]>("raise", {
  sh: (signal) => {
    const kill = `kill -s ${shortName(signal)} $$`
    // bash and busybox's sh ignore SIGQUIT, so the shell becomes a program that does not, and that one's child sends it.
    return signal === "SIGQUIT" ? `exec find / -prune -exec sh -c "${kill}" ';'` : kill
  },
  fake: ({ process }, signal) => Effect.sync(() => process.kill(signal)),
})

/** Sleeps in a child, and exits with 99 if anything disturbs that. */
export const sleep = define<[ms: number]>("sleep", {
  sh: (ms) => `sleep ${ms / 1000} || exit 99`,
  fake: (_, ms) => Effect.sleep(ms),
})

/** Does nothing more, as one process that runs no trap. */
export const rest = constant("rest", {
  sh: () => `exec sleep ${longestSeconds}`,
  fake: ({ process }) => {
    process.name = "sleep"
    return Effect.never
  },
})

/** Blocks in a read, but of a pipe. */
export const readPipe = constant("readPipe", {
  sh: () => `sleep ${longestSeconds} | cat`,
  fake: () => Effect.never,
})

/** Computes, and makes no system call. */
export const spin = constant("spin", {
  sh: () => "n=0; while [ $n -lt 50000000 ]; do n=$((n + 1)); done",
  fake: () => Effect.never,
})

/** Does nothing more but run its traps. */
export const listen = constant("listen", {
  // A trap waits for the command in hand, and one that interrupts `read` can be missed.
  sh: () => `n=0; while [ $n -lt ${longestSeconds * 25} ]; do sleep 0.04; n=$((n + 1)); done`,
  fake: (shell) =>
    shell.process
      .until(() => shell.pendingTraps.length > 0)
      .pipe(
        Effect.andThen(() => perform(shell.pendingTraps.shift() ?? [], shell)),
        Effect.forever,
      ),
})

/** Becomes an interactive shell, which reads commands and does not end on SIGTERM. */
export const interactiveShell = constant("interactiveShell", {
  sh: () => "PS1='prompt> ' ENV= exec sh -i",
  fake: ({ process }) => {
    process.trap("SIGTERM", "ignore")
    process.trap("SIGTTOU", "ignore")
    return Effect.forever(Effect.zipRight(process.write("prompt> "), process.readLine))
  },
})

export const trap = define<[signal: Signal, handler: Steps]>("trap", {
  sh: (signal, handler) => `trap ${shellQuote(render(handler))} ${shortName(signal)}`,
  fake: ({ process, pendingTraps }, signal, handler) =>
    Effect.sync(() => process.trap(signal, () => pendingTraps.push(handler))),
})

export const ignore = define<[signal: Signal]>("ignore", {
  sh: (signal) => `trap '' ${shortName(signal)}`,
  fake: ({ process }, signal) => Effect.sync(() => process.trap(signal, "ignore")),
})
