import { errnoOf } from "../errno.js"

/** To `kill`, 0 is the host's own group and -1 is everything. Nor can init, or the host, be a program of ours. */
export const mayBeProgram = (pid: number): boolean => Number.isInteger(pid) && pid > 1 && pid !== process.pid

/** Signals a process, or a group if `pid` is negative. False if it has gone or is not ours to signal. */
export const sendSignal = (pid: number, signal: NodeJS.Signals): boolean => {
  try {
    return mayBeProgram(Math.abs(pid)) && process.kill(pid, signal)
  } catch {
    return false
  }
}

/**
 * Whether a process has this pid, or a group if it is negative. The kernel answers this in every sandbox, and for other
 * users' processes too, so false is proof. A process that has ended exists until its parent collects it.
 */
export const exists = (pid: number): boolean => {
  try {
    return mayBeProgram(Math.abs(pid)) && process.kill(pid, 0)
  } catch (error) {
    return errnoOf(error) !== "ESRCH"
  }
}
