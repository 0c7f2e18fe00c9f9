import type { WaitResult } from "@ptyard/core"
import { Daemon } from "../Daemon.js"
import { defineNamed } from "../NamedCommand.js"
import { report } from "../report.js"
import { planOf, waitFlags } from "../waitFlags.js"

export const wait = defineNamed({
  summary: "Wait for the first of some terminals, by default to exit",
  usage: "wait NAME… [options]",
  description: `Waits for the first of the terminals, by default for its exit, and prints what no earlier command has printed of it.
It exits as send does.`,
  example: "ptyard wait build tests --timeout 600",
  takes: [1, Infinity],
  options: waitFlags,
  run: async ({ values, operands: ids }) => {
    const plan = planOf(values, "exit")
    const daemon = new Daemon(values.project)
    // With nothing to wait for, what is new is still worth having.
    const body = { ...plan.wait, ...(plan.noWait && { timeoutMs: 0 }), ids }
    const result = await daemon.about(ids, () => daemon.post<WaitResult>("/pty-sessions/first", body))
    return report(daemon, result, { ...plan, onlyWaits: true }, { isBrief: plan.noWait, namesIt: ids.length > 1 })
  },
})
