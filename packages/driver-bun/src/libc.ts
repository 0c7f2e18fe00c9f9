import { createRequire } from "node:module"

/** What `Bun.Terminal` lacks, from the C library. */
export interface Libc {
  /** The program's side of the terminal whose master is `fd`. Undefined for any other descriptor. */
  deviceOf(fd: number): string | undefined
  /** Blocks or releases all writing to the program's side, in raw mode too, where XOFF does nothing. */
  setOutput(fd: number, on: boolean): void
}

interface Symbols {
  ptsname(fd: number): unknown
  tcflow(fd: number, action: number): number
  write(fd: number, bytes: null, count: 0): number
}

interface Ffi {
  dlopen(
    library: string,
    symbols: Record<keyof Symbols, { args: Array<string>; returns: string }>,
  ): { symbols: Symbols }
}

const darwin = process.platform === "darwin"
const libraries = darwin
  ? ["libSystem.B.dylib"]
  : ["libc.so.6", `libc.musl-${process.arch === "arm64" ? "aarch64" : "x86_64"}.so.1`]
const [outputOff, outputOn] = darwin ? [1, 2] : [0, 1]

const open = (ffi: Ffi, [library = "", ...others]: ReadonlyArray<string>): Symbols => {
  try {
    return ffi.dlopen(library, {
      ptsname: { args: ["i32"], returns: "cstring" },
      tcflow: { args: ["i32", "i32"], returns: "i32" },
      write: { args: ["i32", "ptr", "usize"], returns: "i32" },
    }).symbols
  } catch (error) {
    if (others.length === 0) throw error
    return open(ffi, others)
  }
}

export const loadLibc = (): Libc => {
  // Required at run time, so that no bundler and no compiler looks for it.
  const { ptsname, tcflow, write } = open(createRequire(process.execPath)("bun:ffi"), libraries)
  return {
    deviceOf: (fd) => String(ptsname(fd) ?? "") || undefined,
    setOutput: (fd, on) => {
      tcflow(fd, on ? outputOn : outputOff)
      // Echo that was held back goes out only with the next write.
      if (on) write(fd, null, 0)
    },
  }
}
