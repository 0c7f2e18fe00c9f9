import { orUndefined } from "@ptyard/posix/internal"
import type { Koffi } from "./windows/jobObjects.js"

const [F_SETFD, FD_CLOEXEC] = [2, 1]

/**
 * node-pty leaves a terminal's master open across `exec`. On Linux, a child that the host starts with `child_process`
 * would inherit it, keep the terminal allocated, and could type into it. Node has no `fcntl`, so koffi calls libc's.
 */
export const closeOnExecBy = (koffi: Koffi | undefined): ((fd: number) => void) => {
  const fcntl = orUndefined(() => koffi?.load(null).func("int fcntl(int, int, ...)"))
  return (fd) => void fcntl?.(fd, F_SETFD, "int", FD_CLOEXEC)
}
