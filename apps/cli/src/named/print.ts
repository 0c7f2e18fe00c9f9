import { type CommandOutput, signalNumbers } from "@ptyard/core"
import type { Shown } from "@ptyard/core/internal"

/** The reader of stdout has gone, as `head` does. Like any program in a pipe, ptyard then ends without a word. */
export class OutputClosed extends Error {
  readonly status = 128 + signalNumbers.SIGPIPE
}

/** Resolves once stdout has taken it. */
export const print = (data: string | Uint8Array): Promise<void> =>
  new Promise((resolve, reject) =>
    process.stdout.write(data, (error?: NodeJS.ErrnoException | null) => {
      if (!error) resolve()
      else reject(error.code === "EPIPE" ? new OutputClosed() : new Error(`Cannot write the output: ${error.message}.`))
    }),
  )

export const show = async (lines: ReadonlyArray<Shown>): Promise<void> => {
  let text = ""
  for (const line of lines) {
    if (typeof line === "string") {
      text += `${line}\n`
      continue
    }
    await print(text)
    text = ""
    process.stderr.write(`${line.note}\n`)
  }
  await print(text)
}

/** As the `maxLength` of a command's output. Plain JSON has no `Infinity`. */
export const allOutput = Number.MAX_SAFE_INTEGER

/** A command's output, to be printed as it is. */
export type ExactOutput = Omit<CommandOutput, "command">

/** Notes on how that differs from what the command printed. */
export const missingFrom = ({ omitted, trimmed, notUtf8 }: ExactOutput): ReadonlyArray<Shown> =>
  [
    omitted > 0 && `[the first ${omitted} lines of the output are no longer kept]`,
    trimmed && "[the raw output is no longer kept, so any blanks at the ends of lines are missing]",
    notUtf8 && "[some bytes were not UTF-8, and show as U+FFFD: pass binary data through base64]",
  ].flatMap((note) => (note ? { note } : []))

export const printsNoLines = (name: string): Shown => ({
  note: `[a full-screen program prints no lines: use ptyard screen ${name}]`,
})
