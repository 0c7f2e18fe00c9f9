// A running shell cannot be given a new variable. So its SSH_AUTH_SOCK names a link, which a later login points anew.
import { readlinkSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs"
import { dirname, join } from "node:path"
import { orUndefined } from "@ptyard/posix/internal"
import type { Home } from "./home.js"

/** The link's path for a terminal. Its name is no longer than the daemon's socket's, so it fits a socket's address too. */
export const agentLinkOf = async ({ directory }: Home, project: string, name: string): Promise<string> => {
  // Loading this takes a few milliseconds, which most commands need not spend.
  const { createHash } = await import("node:crypto")
  return join(directory, `@${createHash("sha256").update(`${project}:${name}`).digest("hex").slice(0, 10)}`)
}

/** False, and nothing is changed, if `agent` is no socket or the link cannot be written. */
export const pointAgentLink = (link: string, agent: string | undefined): boolean =>
  orUndefined(() => {
    if (agent === undefined || !agent.startsWith("/") || !statSync(agent).isSocket()) return false
    const draft = `${link}.${process.pid}`
    rmSync(draft, { force: true })
    // The caller may run in a named terminal, whose own link goes with it.
    symlinkSync(dirname(agent) === dirname(link) ? readlinkSync(agent) : agent, draft)
    renameSync(draft, link)
    return true
  }) ?? false
