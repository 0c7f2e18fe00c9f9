// What else goes on in a program that is blocked on its terminal, as far as /proc shows.
import { readlinkSync } from "node:fs"
import type { Surroundings } from "@ptyard/core"
import { orUndefined } from "../errno.js"
import type { ProcessStat } from "../processes/ProcessTable.js"
import { listProc, tryReadProc } from "../processes/procFiles.js"
import { entryOf } from "../processes/procfs.js"
import { awaitedBy, epolled } from "./awaited.js"
import { blockedCall } from "./syscalls.js"

/** Bounds the work of one probe. A runtime's own threads come first. */
const mostThreads = 64
const mostChildren = 64
/** A terminal is among a program's first descriptors, as a rule. */
const mostFiles = 1_024

/** Stands for the files that there was no time to look up. */
export const unnamedFile = "unnamed"

/** One event loop is often embedded in another, by waiting on its epoll set. */
const epollDepth = 2

/** The files behind some descriptors, with each epoll set replaced by what it waits on. */
export const filesOf = (entry: number, descriptors: ReadonlyArray<number>, depth = 0): Array<string> =>
  descriptors
    .filter((fd) => fd >= 0)
    .slice(0, mostFiles + 1)
    .flatMap((fd, index) => {
      if (index === mostFiles) return unnamedFile
      const file = readlinkSync(`/proc/${entry}/fd/${fd}`)
      if (file !== "anon_inode:[eventpoll]") return file
      return depth < epollDepth ? filesOf(entry, epolled(entry, fd), depth + 1) : unnamedFile
    })

/** The folders under /proc of a process, and of one of its threads. */
type Thread = readonly [entry: number, thread: number]

const threadsOf = ({ pid, threads }: ProcessStat): Array<Thread> => {
  const entry = entryOf(pid)
  const all = threads === 1 ? [entry] : (orUndefined(() => listProc(`${entry}/task`)) ?? [])
  return all.slice(0, mostThreads).map((thread) => [entry, thread])
}

const isRunning = (stat: ProcessStat): boolean =>
  /[RD]/.test(stat.state) ||
  (stat.threads > 1 &&
    threadsOf(stat).some(([entry, thread]) => /\) [RD] [^)]*$/.test(tryReadProc(`${entry}/task/${thread}/stat`) ?? "")))

/** What one thread waits for. One that cannot be made out may wake at any time. */
const waitOf = ([entry, thread]: Thread): { readonly files: ReadonlyArray<string>; readonly isTimed: boolean } =>
  orUndefined(() => {
    const call = blockedCall(entry, thread)
    if (call === undefined) return { files: [], isTimed: false }
    const { descriptors, timeoutMs } = awaitedBy(entry, call)
    const isTimed =
      timeoutMs !== undefined ||
      ["sleep", "opaque"].includes(call.name) ||
      (call.name === "futex" && call.args[3] !== 0n)
    return { files: filesOf(entry, descriptors), isTimed }
  }) ?? { files: [], isTimed: true }

const descendantsOf = (ancestors: ReadonlyArray<ProcessStat>, all: ReadonlyArray<ProcessStat>): Array<ProcessStat> => {
  const pids = new Set(ancestors.map(({ pid }) => pid))
  const found: Array<ProcessStat> = []
  for (const pid of pids)
    for (const child of all) if (child.parent === pid && !pids.has(child.pid) && pids.add(child.pid)) found.push(child)
  return found.slice(-mostChildren)
}

/** Behind a relay such as `script`, a program that reads the inner terminal is not at work. */
const readsInnerTerminal = (child: ProcessStat, outer: number): boolean =>
  child.terminal !== outer &&
  child.terminal !== 0 &&
  child.group === child.foreground &&
  threadsOf(child).some((thread) => waitOf(thread).files.some((file) => /^\/dev\/(pts\/\d+|tty)$/.test(file)))

/** Pipes and event descriptors are left out: an event loop has those for its own use. */
const outside = /^unnamed$|^socket:|^anon_inode:(inotify|\[(timerfd|io_uring|pidfd)\])|^\/dev\/(pts\/)?ptmx/

/** `files` are those that the reading thread waits on, and `tree` gives every process of the session. */
export const surroundingsOf = (
  reader: ProcessStat,
  files: ReadonlyArray<string>,
  timeoutMs: number | undefined,
  tree: () => ReadonlyArray<ProcessStat>,
): Surroundings => {
  const process = reader.pid
  if (reader.threads === 1 && new Set(files).size === 1)
    return { process, isAlone: true, isRunning: false, hasTimer: timeoutMs !== undefined, hearsOthers: false }
  const all = tree()
  const job = all.filter(({ group }) => group === reader.group)
  const children = descendantsOf([reader], all)
  const waits = threadsOf(reader).map(waitOf)
  const isAtWork = children.length > 0 && !children.some((child) => readsInnerTerminal(child, reader.terminal))
  return {
    process,
    isAlone: false,
    isRunning: [...new Set([...job, ...children])].some(isRunning),
    isReaderRunning: isRunning(all.find(({ pid }) => pid === process) ?? reader),
    hasTimer: waits.some(({ isTimed }) => isTimed),
    hearsOthers: waits.some((wait) => wait.files.some((file) => outside.test(file))),
    watchesFiles: waits.some((wait) => wait.files.includes("anon_inode:inotify")),
    // A clock tick is long enough for several to start, so the pid breaks the tie.
    newestChild: isAtWork ? Math.max(...children.map(({ started, pid }) => started + pid / 2 ** 23)) : undefined,
  }
}
