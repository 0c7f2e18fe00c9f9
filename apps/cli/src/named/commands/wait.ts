import { Daemon } from "../Daemon.js"
import { defineNamed } from "../NamedCommand.js"
import { report, shapeOf, waitOf, waitOptions } from "../waiting.js"

export const wait = defineNamed({
  summary: "Wait for the first of some terminals, by default to exit",
  usage: "wait NAME… [options]",
  description: `Waits for the first of the terminals, by default for its exit, and prints what no earlier command has printed of it.
It exits as send does.`,
  example: "ptyard wait build tests --timeout 600",
  takes: [1, Infinity],
  options: waitOptions,
  run: async ({ values, operands: names }) => {
    const asked = waitOf(values, "exit")
    // With nothing to wait for, what is new is still worth having.
    const wait = asked ?? { until: "exit", waitMs: 0, ...shapeOf(values) }
    const daemon = new Daemon(values.project)
    const waited = await daemon.about(names, daemon.call("wait", { names: [...new Set(names)], wait }))
    return report(waited, wait, { json: values.json, isBrief: asked === undefined, namesIt: names.length > 1 })
  },
})
