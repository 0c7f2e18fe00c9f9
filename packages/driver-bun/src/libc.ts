import { createRequire } from "node:module"
import type { Size, TerminalModes } from "@ptyard/core"
import type { Pixels } from "@ptyard/posix"

/** What it takes to own a terminal's master, from the C library. */
export interface Libc {
  /** The program's side of the terminal whose master is `fd`. Undefined for any other descriptor. */
  deviceOf(fd: number): string | undefined
  /** A copy that no child inherits. */
  duplicate(fd: number): number
  resize(fd: number, size: Size, pixels?: Pixels): void
  modes(fd: number): TerminalModes | undefined
}

interface Symbols {
  ptsname(fd: number): unknown
  tcgetattr(fd: number, termios: Uint32Array): number
  fcntl(fd: number, command: number, ...argument: Array<number>): number
  ioctl(fd: number, request: number, ...argument: Array<Uint16Array>): number
}

interface Ffi {
  dlopen(
    library: string,
    symbols: Record<keyof Symbols, { args: Array<string>; returns: string }>,
  ): { symbols: Symbols }
}

const { libraries, duplicateCommand, resizeRequest, localFlagsIndex, lineModeFlag } =
  process.platform === "darwin"
    ? {
        libraries: ["libSystem.B.dylib"],
        duplicateCommand: 67,
        resizeRequest: 0x80087467,
        localFlagsIndex: 6,
        lineModeFlag: 0x100,
      }
    : {
        libraries: ["libc.so.6", `libc.musl-${process.arch === "arm64" ? "aarch64" : "x86_64"}.so.1`],
        duplicateCommand: 1030,
        resizeRequest: 0x5414,
        localFlagsIndex: 3,
        lineModeFlag: 0x2,
      }
const echoFlag = 0x8

/** `bun:ffi` makes no variadic calls. Apple's arm64 takes that argument from the stack, where the ninth lands. */
const variadic = <A>(argument: A): Array<A> => Array<A>(7).fill(argument)

const open = (ffi: Ffi, [library = "", ...others]: ReadonlyArray<string>): Symbols => {
  try {
    return ffi.dlopen(library, {
      ptsname: { args: ["i32"], returns: "cstring" },
      tcgetattr: { args: ["i32", "ptr"], returns: "i32" },
      fcntl: { args: ["i32", "i32", ...variadic("i64")], returns: "i32" },
      ioctl: { args: ["i32", "u64", ...variadic("ptr")], returns: "i32" },
    }).symbols
  } catch (error) {
    if (others.length === 0) throw error
    return open(ffi, others)
  }
}

export const loadLibc = (): Libc => {
  // Required at run time, so that no bundler and no compiler looks for it.
  const { ptsname, tcgetattr, fcntl, ioctl } = open(createRequire(process.execPath)("bun:ffi"), libraries)
  const termios = new Uint32Array(32)
  return {
    deviceOf: (fd) => String(ptsname(fd) ?? "") || undefined,
    duplicate: (fd) => {
      const copy = fcntl(fd, duplicateCommand, ...variadic(3))
      if (copy < 0) throw Object.assign(new Error("the host has too many open files"), { code: "EMFILE" })
      return copy
    },
    resize: (fd, { cols, rows }, { width, height } = { width: 0, height: 0 }) => {
      if (ioctl(fd, resizeRequest, ...variadic(Uint16Array.of(rows, cols, width, height))) < 0)
        throw new Error("ioctl failed")
    },
    modes: (fd) => {
      const flags = tcgetattr(fd, termios) === 0 ? termios[localFlagsIndex] : undefined
      return flags === undefined
        ? undefined
        : { echo: (flags & echoFlag) !== 0, lineMode: (flags & lineModeFlag) !== 0 }
    },
  }
}
