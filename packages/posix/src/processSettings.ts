// Node cannot run code between `fork` and `exec`. So `nice` and `prlimit` go before the program, and each becomes the
// next. A shell's `ulimit` would do too, but a shell changes the variables that pass through it.
import { getPriority } from "node:os"
import { type ProcessSettings, SpawnError } from "@ptyard/core"
import type { Resource, ResourceLimits } from "@ptyard/core/internal"
import * as Either from "effect/Either"
import { resolveExecutable } from "./machine/resolve.js"
import { resourceLimitsOf } from "./resourceLimits.js"
import { systemPath } from "./systemPath.js"
import type { OpenTerminal } from "./terminal/Terminal.js"

/**
 * An ssh login and a desktop session of one machine differ in these limits, though nobody chose that. So if a spawn
 * wants more than the host's hard limit, and that is at least this much, the program gets the host's and is not refused.
 */
const plenty: Partial<Record<Resource, number>> = { nofile: 65_536, nproc: 4_096, memlock: 65_536 }

const refusal = (why: string): SpawnError =>
  new SpawnError({
    reason: "Failed",
    message: `${why}, so nothing was started. Start the host afresh without that; for named terminals, by ptyard daemon stop.`,
  })

const tool = (name: string): string =>
  Either.getOrThrowWith(
    resolveExecutable(name, { cwd: "/", path: systemPath() }),
    () => new SpawnError({ reason: "Failed", message: `A program's own settings need ${name}. Install it.` }),
  )

const spelt = (amount: number): string => (amount === Infinity ? "unlimited" : String(amount))

const wordsForLimits = (wanted: ResourceLimits): Array<string> => {
  const own = resourceLimitsOf("self")
  const options = (Object.keys(wanted) as Array<Resource>).flatMap((name) => {
    if (wanted[name] === undefined) return []
    const [ownSoft, ceiling] = [own[name]?.soft ?? Infinity, own[name]?.hard ?? Infinity]
    const [wantedSoft, wantedHard] = [wanted[name].soft ?? Infinity, wanted[name].hard ?? Infinity]
    if (wantedSoft > ceiling && ceiling < (plenty[name] ?? Infinity))
      throw refusal(`The host has a hard ${name} limit of ${ceiling}, and cannot give ${spelt(wantedSoft)}`)
    const [soft, hard] = [Math.min(wantedSoft, ceiling), Math.min(wantedHard, ceiling)]
    return soft === ownSoft && hard === ceiling ? [] : [`--${name}=${spelt(soft)}:${spelt(hard)}`]
  })
  return options.length === 0 ? [] : [tool("prlimit"), ...options, "--"]
}

const wordsForNiceness = (wanted: number): Array<string> => {
  const own = getPriority()
  // Only a privileged process can go below 0. So a host at 0 gives 0 for a negative niceness, and does not refuse.
  if (own > Math.max(wanted, 0)) throw refusal(`The host has niceness ${own}, and cannot give ${wanted}`)
  return wanted > own ? [tool("nice"), "-n", String(wanted - own)] : []
}

/** Starts programs with these settings in place of the host's. Every backend forks before `open` returns. */
export const withSettings =
  (open: OpenTerminal, { umask, niceness, limits }: ProcessSettings = {}): OpenTerminal =>
  (launch, events) => {
    if (process.platform === "win32") return open(launch, events)
    const [file, ...words] = [
      ...(niceness === undefined ? [] : wordsForNiceness(niceness)),
      ...(limits === undefined ? [] : wordsForLimits(limits)),
    ]
    const hostsUmask = umask === undefined ? undefined : process.umask(umask)
    try {
      if (file === undefined) return open(launch, events)
      return open({ ...launch, command: file, file, args: [...words, launch.command, ...launch.args] }, events)
    } finally {
      if (hostsUmask !== undefined) process.umask(hostsUmask)
    }
  }
