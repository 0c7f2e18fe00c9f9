/** To `kill`, 0 is the host's own group and -1 is everything. Nor can init, or the host, be a program of ours. */
export const mayBeProgram = (pid: number): boolean => Number.isInteger(pid) && pid > 1 && pid !== process.pid

/** Signals a process, or a group if `pid` is negative. False if it has gone or is not ours to signal. */
export const sendSignal = (pid: number, signal: NodeJS.Signals | 0): boolean => {
  try {
    return mayBeProgram(Math.abs(pid)) && process.kill(pid, signal)
  } catch {
    return false
  }
}
