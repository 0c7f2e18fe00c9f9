import { closeSync } from "node:fs"
import { constants } from "node:os"
import { type ExitStatus, killedBy, type Signal, signalNumbers } from "@ptyard/core"
import { type OpenTerminal, openDevice } from "@ptyard/posix"
import type { Binding } from "./binding.js"
import { Master } from "./Master.js"

/** macOS numbers some signals differently from Linux. */
const linuxNumber = (local: number): number => {
  const name = Object.entries(constants.signals).find(([name, number]) => number === local && name in signalNumbers)
  return name === undefined ? local : signalNumbers[name[0] as Signal]
}

const statusOf = (code: number, signal: number): ExitStatus =>
  signal === 0 ? { exitCode: code, signal: null } : killedBy(linuxNumber(signal))

export const openUnixTerminal =
  (binding: Binding): OpenTerminal =>
  (launch, events) => {
    let master: Master | undefined
    const { fd, pid, pty } = binding.fork(launch, (code, signal) => {
      master?.drain()
      events.onExit(statusOf(code, signal))
    })
    let held: number
    try {
      events.onStart(pid)
      // Otherwise a program that closes its standard streams would hang the terminal up, though it may reopen it.
      held = openDevice(pty)
    } catch (error) {
      closeSync(fd)
      throw error
    }
    master = new Master(fd, events.onOutput)
    return {
      pid,
      device: pty,
      write: (bytes) => master?.write(bytes) ?? 0,
      resize: (size) => binding.resize(fd, size),
      setFlowing: (flowing) => master?.setFlowing(flowing),
      isSettled: () => master?.read() === 0,
      close: () => {
        master?.close()
        master = undefined
        closeSync(held)
      },
    }
  }
