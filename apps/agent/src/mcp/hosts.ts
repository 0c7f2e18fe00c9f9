import type { Caller } from "../Toolbox.js"

/** What the tools must know of a host. */
export type HostHabits = Pick<Caller, "maxWaitMs" | "dropsCalls">

/** It gives up on a call after about 60 s, whatever progress it hears of. */
const impatient: HostHabits = { maxWaitMs: 55_000 }

/** By the name that a client gives itself. */
const habits = new Map<string | undefined, HostHabits>([
  // Claude Desktop.
  ["claude-ai", impatient],
  ["codex-mcp-client", impatient],
  // It sends no cancellation.
  ["gemini-cli-mcp-client", { dropsCalls: true }],
])

export const habitsOf = (clientName: string | undefined): HostHabits => habits.get(clientName) ?? {}

/** Gemini CLI adds `wait_for_previous` to every tool for its own scheduler, and passes it on. */
export const withoutHostKeys = (args: unknown): unknown => {
  if (!(args instanceof Object && "wait_for_previous" in args)) return args
  const { wait_for_previous: _, ...own } = args
  return own
}
