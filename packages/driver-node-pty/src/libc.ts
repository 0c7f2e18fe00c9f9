import type { TerminalModes } from "@ptyard/core"
import { orUndefined } from "@ptyard/posix/internal"
import type { Koffi } from "./windows/jobObjects.js"

const [F_SETFD, FD_CLOEXEC] = [2, 1]

/** Linux's `struct termios` in words of 32 bits, and two of its local flags, as they are on these architectures. */
const termios = { architectures: ["x64", "arm64"], words: 16, localFlagsAt: 3, ECHO: 8, ICANON: 2 }

/** The calls on a terminal's master that Node lacks. */
export interface Libc {
  /**
   * node-pty leaves a master open across `exec`. On Linux, a child that the host starts with `child_process` would
   * inherit it, keep the terminal allocated, and could type into it.
   */
  closeOnExec(fd: number): void
  /** Without this, each wait ends by running `stty`, and to fork a large host holds it up for 10 ms or more. */
  readonly modesOf: ((fd: number) => TerminalModes | undefined) | undefined
}

export const libcBy = (koffi: Koffi | undefined): Libc => {
  const find = (declaration: string) => orUndefined(() => koffi?.load(null).func(declaration))
  const fcntl = find("int fcntl(int, int, ...)")
  const isKnown = process.platform === "linux" && termios.architectures.includes(process.arch)
  const tcgetattr = isKnown ? find("int tcgetattr(int, void *)") : undefined
  return {
    closeOnExec: (fd) => void fcntl?.(fd, F_SETFD, "int", FD_CLOEXEC),
    modesOf:
      tcgetattr &&
      ((fd) => {
        const settings = new Uint32Array(termios.words)
        if (tcgetattr(fd, settings) !== 0) return undefined
        const flags = settings[termios.localFlagsAt] ?? 0
        return { echo: (flags & termios.ECHO) !== 0, lineMode: (flags & termios.ICANON) !== 0 }
      }),
  }
}
