import { readFileSync } from "node:fs"
import { relative } from "node:path"
import { fileURLToPath } from "node:url"

/** Deep enough to get through any runner's `expect` to the test. */
const depth = 50

const framePattern = /^\s*at (?:.*? \(|async )?((?:file:\/\/|\/|[A-Za-z]:[\\/]).*):(\d+):\d+\)?$/gm

const testFileName = /[._-](test|spec)\.\w+$/

const linesOf = (file: string): ReadonlyArray<string> => {
  try {
    return readFileSync(file, "utf8").split("\n")
  } catch {
    return []
  }
}

/** Where a test made a call. Its stack is formatted only if that is asked, which is the costly part. */
export class CallSite {
  readonly #error: Error

  constructor() {
    const { stackTraceLimit } = Error
    Error.stackTraceLimit = depth
    this.#error = new Error()
    Error.stackTraceLimit = stackTraceLimit
  }

  /** For a runner that does not tell it. A helper may make the call, so it is the outermost file, or one named as a test. */
  get testFile(): string | undefined {
    // Bun drops the frame of a call in tail position, but its main file is always the running test's.
    if ("Bun" in globalThis) return Reflect.get(globalThis, "Bun").main
    const files = this.#frames.map(({ file }) => file)
    return files.findLast((file) => testFileName.test(file)) ?? files.at(-1)
  }

  /** Such as `cli.test.ts:12`. Under a runner that maps no stacks to the source, the line is not the call's, and is left out. */
  placeIn(file: string, call: string): string | undefined {
    const line = this.#frames.find((frame) => frame.file === file)?.line ?? 0
    return linesOf(file)[line - 1]?.includes(call) ? `${relative(process.cwd(), file)}:${line}` : undefined
  }

  get #frames(): Array<{ readonly file: string; readonly line: number }> {
    return Array.from((this.#error.stack ?? "").matchAll(framePattern), ([, place = "", line]) => ({
      file: place.startsWith("file:") ? fileURLToPath(place) : place,
      line: Number(line),
    })).filter(({ file }) => !/[\\/]node_modules[\\/]/.test(file))
  }
}
