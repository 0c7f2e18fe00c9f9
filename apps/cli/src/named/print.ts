import { signalNumbers } from "@ptyard/core"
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

export const missingFrom = ({ omitted }: { readonly omitted: number }): ReadonlyArray<Shown> =>
  omitted > 0 ? [{ note: `[the first ${omitted} lines of the output are no longer kept]` }] : []

export const printsNoLines = (name: string): Shown => ({
  note: `[a full-screen program prints no lines: use ptyard screen ${name}]`,
})
