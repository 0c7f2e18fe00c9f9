import { limits, SpawnError } from "@ptyard/core"
import { resourceLimitsOf } from "./resourceLimits.js"

const pointerBytes = 8
/** Left free for the program's path, an interpreter's, and the variable that marks it. */
const spareBytes = 8_192

/** Linux gives a new program's words a quarter of the stack's limit, within bounds. macOS gives them 1 MiB. */
const roomForWords = (): number => {
  if (process.platform !== "linux") return process.platform === "darwin" ? 2 ** 20 : Infinity
  const { soft: stack } = resourceLimitsOf("self").stack ?? { soft: 2 ** 23 }
  return Math.max(2 ** 17, Math.min(6 * 2 ** 20, (stack ?? Infinity) / 4))
}

let room: number | undefined

/**
 * Throws a `SpawnError` if the kernel would refuse these arguments and variables. It does that only after the fork,
 * where the refusal looks like a program that ran and failed.
 */
export const checkExecSize = (argv: ReadonlyArray<string>, env: Readonly<Record<string, string>>): void => {
  room ??= roomForWords() - spareBytes
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`)
  const sizes = [...argv, ...variables].map((word) => Buffer.byteLength(word))
  const total = sizes.reduce((sum, size) => sum + size + 1 + pointerBytes, 0)
  const longest = sizes.reduce((most, size) => Math.max(most, size), 0)
  const excess =
    total > room
      ? `its ${argv.length - 1} arguments and ${variables.length} variables take ${total} bytes, and the system allows ${room}`
      : process.platform === "linux" && longest > limits.argumentBytes
        ? `an argument, or a variable with its name, takes ${longest} bytes, and the system allows ${limits.argumentBytes}`
        : undefined
  if (excess === undefined) return
  const message = `The program ${JSON.stringify(argv[0])} cannot be started: ${excess}. Pass the rest in a file.`
  throw new SpawnError({ reason: "TooLarge", message })
}
