// What a blocked call waits for. Each `entry` is a process's folder under /proc.
import { closeSync, openSync, readSync } from "node:fs"
import { readProc } from "../processes/procFiles.js"
import type { Call } from "./syscalls.js"

/** The kernel's default for the most that a process may have open. A call that claims more has been misread. */
const mostDescriptors = 2 ** 20
/** POLLIN and POLLOUT, each with its NORM twin. epoll uses the same bits. */
export const pollEvents = { readable: 0x41, writable: 0x104 } as const
const { readable } = pollEvents
const pollfdBytes = 8

/** What a blocked call waits to read from, and for how long. */
export interface Awaited {
  readonly descriptors: ReadonlyArray<number>
  readonly timeoutMs: number | undefined
}

const memory = (entry: number, address: bigint, length: number): Buffer => {
  const bytes = Buffer.alloc(length)
  if (address === 0n || length === 0) return bytes
  const fd = openSync(`/proc/${entry}/mem`, "r")
  try {
    // The top byte of an arm64 pointer may be a tag.
    readSync(fd, bytes, 0, length, Number(BigInt.asUintN(56, address)))
    return bytes
  } finally {
    closeSync(fd)
  }
}

const int = (register: bigint): number => Number(BigInt.asIntN(32, register))

const milliseconds = (register: bigint): number | undefined => (int(register) < 0 ? undefined : int(register))

/** A `timespec` or a `timeval`: seconds, then a fraction in units of which `perMs` make a millisecond. */
const interval = (entry: number, address: bigint, perMs: number): number | undefined => {
  if (address === 0n) return undefined
  const time = memory(entry, address, 16)
  return Number(time.readBigInt64LE(0)) * 1_000 + Number(time.readBigInt64LE(8)) / perMs
}

const upTo = (count: bigint): Array<number> =>
  Array.from({ length: Math.min(int(count), mostDescriptors) }, (_, index) => index)

/** The descriptors in a list of `pollfd` that wait for one of `events`. */
export const polled = (entry: number, address: bigint, count: bigint, events: number = readable): Array<number> => {
  const offsets = upTo(count).map((index) => index * pollfdBytes)
  const list = memory(entry, address, offsets.length * pollfdBytes)
  return offsets.filter((offset) => list.readInt16LE(offset + 4) & events).map((offset) => list.readInt32LE(offset))
}

const selected = (entry: number, count: bigint, address: bigint): Array<number> => {
  const candidates = upTo(count)
  const set = memory(entry, address, Math.ceil(candidates.length / 8))
  return candidates.filter((fd) => set.readUInt8(fd >> 3) & (1 << (fd & 7)))
}

/** The descriptors that an epoll set waits to read from. */
export const epolled = (entry: number, epoll: number): Array<number> =>
  [...readProc(`${entry}/fdinfo/${epoll}`).matchAll(/^tfd:\s*(\d+) events:\s*([0-9a-f]+)/gm)]
    .filter(([, , events = ""]) => Number.parseInt(events, 16) & readable)
    .map(([, fd]) => Number(fd))
    .sort((a, b) => a - b)

/** Decodes a call's arguments, following their pointers into the process's memory. */
export const awaitedBy = (entry: number, { name, args: [a = 0n, b = 0n, c = 0n, d = 0n, e = 0n] }: Call): Awaited => {
  switch (name) {
    case "read":
      return { descriptors: [int(a)], timeoutMs: undefined }
    case "sendfile":
      return { descriptors: [int(b)], timeoutMs: undefined }
    case "poll":
      return { descriptors: polled(entry, a, b), timeoutMs: milliseconds(c) }
    case "ppoll":
      return { descriptors: polled(entry, a, b), timeoutMs: interval(entry, c, 1e6) }
    case "select":
      return { descriptors: selected(entry, a, b), timeoutMs: interval(entry, e, 1e3) }
    case "pselect":
      return { descriptors: selected(entry, a, b), timeoutMs: interval(entry, e, 1e6) }
    case "epoll_wait":
      return { descriptors: epolled(entry, int(a)), timeoutMs: milliseconds(d) }
    case "epoll_pwait2":
      return { descriptors: epolled(entry, int(a)), timeoutMs: interval(entry, d, 1e6) }
    case "futex":
    case "sleep":
    case "write":
    case "opaque":
      return { descriptors: [], timeoutMs: undefined }
  }
}
