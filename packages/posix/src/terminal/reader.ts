import { readlinkSync } from "node:fs"
import type { Reader } from "@ptyard/core"
import { errnoOf, orUndefined } from "../errno.js"
import type { ProcessStat } from "../processes/ProcessTable.js"
import type { ProcessTree } from "../processes/ProcessTree.js"
import { listProc, readProc, statusNumbers, tryReadProc } from "../processes/procFiles.js"
import { entryOf, listPids, statOf } from "../processes/procfs.js"
import { awaitedBy } from "./awaited.js"
import { filesOf, surroundingsOf, unnamedFile } from "./surroundings.js"
import { blockedCall } from "./syscalls.js"

export const busy: Reader = { state: "busy" }
export const unknown: Reader = { state: "unknown" }

/** These hand their terminal to a server, which reads it from outside the session. */
const serverClients = /^(tmux(: client)?|screen|emacsclient)$/
/** These give their terminal's name to gpg-agent, which starts a pinentry outside the session to ask on it. */
const agentClients = /^(gpg.*|ssh.*|scp|sftp)$/

interface Probed {
  readonly tree: ProcessTree
  /** The terminal's name. */
  readonly device: string
}

const probeThread = (stat: ProcessStat, entry: number, thread: number, { tree, device }: Probed): Reader => {
  const call = blockedCall(entry, thread)
  if (call === undefined) return busy
  const { descriptors, timeoutMs } = awaitedBy(entry, call)
  const controlling = stat.session === tree.leader ? device : "another terminal"
  const files = filesOf(entry, descriptors).map((file) => (file === "/dev/tty" ? controlling : file))
  const isReading = files.includes(device)
  if (!isReading && call.name !== "opaque" && !files.includes(unnamedFile)) return busy
  const surroundings = isReading ? surroundingsOf(stat, files, timeoutMs, () => tree.members()) : undefined
  const status = readProc(`${entry}/task/${thread}/status`)
  // A stopped thread still shows its call. One that has woken since may be counted asleep in some other call.
  if (!status.includes("\nState:\tS") || String(blockedCall(entry, thread)?.args) !== String(call.args)) return busy
  const [sleeps = 0] = statusNumbers(status, "voluntary_ctxt_switches")
  return isReading ? { state: "reading", thread, sleeps, timeoutMs, surroundings } : unknown
}

/** A thread or a descriptor that vanished under the probe is a sign of work. No other failure is. */
const orFailure = (pid: number, probe: () => Reader): Reader => {
  try {
    return probe()
  } catch (error) {
    const hasVanished = ["ENOENT", "ESRCH"].includes(errnoOf(error) ?? "")
    // A process that is exiting refuses too, so only a sleeping one is in doubt.
    return !hasVanished && statOf(pid)?.state === "S" ? unknown : busy
  }
}

const firstReading = <A>(candidates: Iterable<A>, probe: (candidate: A) => Reader): Reader => {
  let verdict: Reader = busy
  for (const candidate of candidates) {
    const reader = probe(candidate)
    if (reader.state === "reading") return reader
    if (reader.state === "unknown") verdict = unknown
  }
  return verdict
}

const probeProcess = (stat: ProcessStat, probed: Probed): Reader => {
  const { pid, threads } = stat
  const entry = entryOf(pid)
  return orFailure(pid, () =>
    firstReading(threads === 1 ? [entry] : listProc(`${entry}/task`), (thread) =>
      orFailure(pid, () => probeThread(stat, entry, thread, probed)),
    ),
  )
}

const probePinentries = (probed: Probed): Reader => {
  const pinentries = listPids().filter((pid) => tryReadProc(`${entryOf(pid)}/comm`)?.startsWith("pinentry"))
  // One that will not show its descriptors is another user's.
  const hasTerminal = (entry: number): boolean =>
    orUndefined(() =>
      listProc(`${entry}/fd`).some((fd) => readlinkSync(`/proc/${entry}/fd/${fd}`) === probed.device),
    ) === true
  return firstReading(
    pinentries.filter((pid) => hasTerminal(entryOf(pid))).flatMap((pid) => statOf(pid) ?? []),
    (stat) => probeProcess(stat, probed),
  )
}

const whoIsStopped = (job: ReadonlyArray<ProcessStat>, leader: number | undefined): "program" | "job" | undefined => {
  const stopped = job.filter(({ state }) => state === "T")
  if (stopped.some(({ pid }) => pid === leader)) return "program"
  return stopped.length > 0 && stopped.length === job.length ? "job" : undefined
}

/** Asks the kernel whether a thread of the terminal's foreground group is blocked reading it. `busy` is proof that none is. */
export const findReader = (tree: ProcessTree, device: string): Reader => {
  const probed = { tree, device }
  const job: Array<ProcessStat> = []
  const find = (): Reader => {
    const reader = firstReading(tree.maybeForeground(), (stat) => {
      job.push(stat)
      return stat.foreground <= 0 || serverClients.test(stat.name) ? unknown : probeProcess(stat, probed)
    })
    if (reader.state !== "busy") return reader
    const stopped = whoIsStopped(job, tree.leader)
    if (stopped !== undefined) return { state: "busy", stopped }
    return job.some(({ name, state }) => state === "S" && agentClients.test(name)) ? probePinentries(probed) : busy
  }
  return orUndefined(find) ?? unknown
}
