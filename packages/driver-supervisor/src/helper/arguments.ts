// The helper's command line: the runtime in seconds, then each word of the program as `a` + base64url.
import { isUtf8 } from "node:buffer"

/** The helper's descriptors. */
export const socketDescriptor = 3
export const directoryDescriptor = 4

/** How much of the helper's stderr a client reads. */
export const complaintBytes = 2_000

export interface HelperCall {
  /** 0 for no limit. */
  readonly runtimeSeconds: number
  readonly command: string
  readonly args: ReadonlyArray<string>
}

const encodeWord = (word: string): string => `a${Buffer.from(word).toString("base64url")}`

export const encodeArguments = ({ runtimeSeconds, command, args }: HelperCall): ReadonlyArray<string> => [
  String(Math.ceil(runtimeSeconds)),
  ...[command, ...args].map(encodeWord),
]

const decodeWord = (argument: string, index: number): string => {
  const bytes = Buffer.from(argument.slice(1), "base64url")
  const word = bytes.toString()
  if (!isUtf8(bytes) || word.includes("\0") || encodeWord(word) !== argument.replace(/={1,2}$/, ""))
    throw new Error(`Argument ${index + 2} must be "a" and then the base64url of UTF-8 without NUL.`)
  return word
}

/** Throws an error that names the argument at fault. */
export const decodeArguments = ([runtime = "", ...words]: ReadonlyArray<string>): HelperCall => {
  const [command, ...args] = /^\d{1,10}$/.test(runtime) ? words.map(decodeWord) : []
  if (!command)
    throw new Error(
      "Usage: ptyard-helper SECONDS aCOMMAND [aARG…], in base64url, with the supervisor's socket as descriptor 3 " +
        "and the working directory as descriptor 4. A client runs this; see `ptyard supervisor --help`.",
    )
  return { runtimeSeconds: Number(runtime), command, args }
}
