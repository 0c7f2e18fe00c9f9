import { spawn } from "node:child_process"
import type { Socket } from "node:net"
import type { Writable } from "node:stream"
import { systemPath } from "../systemPath.js"

/** Hands text to the kernel before it returns, while the pipe has room: the host may die the next instant. */
export type Tell = (text: string) => void

interface BunRuntime {
  spawn(
    command: ReadonlyArray<string>,
    options: object,
  ): { stdin: { write(text: string): unknown; flush(): unknown }; exited: Promise<unknown>; unref(): void }
}

const file = "/bin/sh"
const args = ["-s", "ptyard-guardian", String(process.pid)]
const options = () => ({ cwd: "/", env: { PATH: systemPath(), LC_ALL: "C", TZ: "UTC0" }, detached: true })

const underNode = (onEnd: () => void): Tell => {
  const shell = spawn(file, args, { ...options(), stdio: ["pipe", "ignore", "ignore"] })
  shell.on("error", onEnd).on("exit", onEnd).unref()
  // Missing when another thread has just taken the last descriptors.
  const input: (Writable & Partial<Pick<Socket, "unref">>) | undefined = shell.stdin ?? undefined
  input?.on("error", () => {}).unref?.()
  return (text) => void input?.write(text)
}

/** Bun's `child_process` holds a write back until the end of the turn, and has no way to flush it. */
const underBun = (bun: BunRuntime, onEnd: () => void): Tell => {
  const shell = bun.spawn([file, ...args], { ...options(), stdio: ["pipe", "ignore", "ignore"] })
  void shell.exited.then(onEnd)
  shell.unref()
  const send = async (text: string): Promise<unknown> => Promise.all([shell.stdin.write(text), shell.stdin.flush()])
  // A shell that has gone is reported by `onEnd`.
  return (text) => void send(text).catch(() => {})
}

/** Starts a detached shell that reads commands from the host, and never keeps it alive. */
export const startShell = (onEnd: () => void): Tell => {
  const bun = (globalThis as { Bun?: BunRuntime }).Bun
  return bun === undefined ? underNode(onEnd) : underBun(bun, onEnd)
}
