import { shellQuote } from "@ptyard/core"
import { expect, onTestFinished } from "vitest"
import { eventually } from "../../../test/eventually.js"
import { listProc, tryReadProc } from "../src/processes/procFiles.js"
import { statOf } from "../src/processes/procfs.js"
import { sendSignal } from "../src/processes/signals.js"

export { eventually }

/** A command that prints `name=pid` and sleeps, deaf to the signals given. */
export const sleeper = (name: string, deafTo = "HUP") =>
  `sh -c ${shellQuote(`trap '' ${deafTo}; echo ${name}=$$; exec sleep 600 >/dev/null`)}`

/** Runs `command` in the background, and goes on once it has printed its line. */
export const launch = (command: string) => `echo "$( (${command} &) )";`

/** Follows processes that a test started, and ends those that are left when it finishes. */
export const follow = (pids: Record<string, number>) => {
  const started = Object.entries(pids).map(([name, pid]) => ({ name, pid, at: statOf(pid)?.started }))
  const left = () => started.filter(({ pid, at }) => at !== undefined && statOf(pid)?.started === at)
  onTestFinished(() => {
    // A guardian is left to finish its work.
    for (const { name, pid } of left()) if (name !== "guardian") sendSignal(pid, "SIGKILL")
  })
  const alive = () => left().map(({ name }) => name)
  return {
    alive,
    /** Waits until exactly these are alive. */
    dwindleTo: (names: Array<string>) => eventually(() => expect(alive().sort()).toEqual([...names].sort())),
  }
}

export const guardiansOf = (host: number) =>
  listProc("").filter((pid) => statOf(pid)?.parent === host && tryReadProc(`${pid}/cmdline`)?.includes("guardian"))
