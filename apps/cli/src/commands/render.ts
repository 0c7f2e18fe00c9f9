import { createReadStream } from "node:fs"
import { stat, writeFile } from "node:fs/promises"
import { extname } from "node:path"
import { buffer } from "node:stream/consumers"
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js"
import { checkWritable, Film } from "@ptyard/pictures"
import * as Effect from "effect/Effect"
import { type Invocation, usageError } from "../arguments.js"
import { attempt, defineCommand } from "../Command.js"
import { decimalOf } from "../optionValues.js"
import { remark } from "../remark.js"

const usage = "render FILE --output OUT [options]"

const options = {
  output: { value: "FILE", help: "A .gif, an .html player, or a .png of the last screen" },
  "max-pause": { value: "SECONDS", help: "Shorten longer pauses (default: the recording's limit, or 2)" },
  speed: { value: "N", help: "Play N times as fast" },
} as const

const maxBytes = Film.limits.recording * 2 ** 20

/** A pipe or a device has no size to ask for, so the read itself stops at the limit. */
const readText = async (path: string): Promise<string> => {
  const bytes = (await stat(path)).size > maxBytes ? undefined : await buffer(createReadStream(path, { end: maxBytes }))
  if (bytes !== undefined && bytes.length <= maxBytes) return legacyHookDecode(bytes)
  throw new Error(`It is over ${Film.limits.recording} MiB. Take its start with head -c ${Film.limits.recording}M.`)
}

const unreadable: Readonly<Record<string, string>> = {
  ENOENT: "There is no such file.",
  EISDIR: "It is a directory.",
  EACCES: "You may not read it.",
}

const showProgress = (text: string): void => void (process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`))

const render = async ({ values, operands }: Invocation<typeof options>, signal: AbortSignal): Promise<number> => {
  const [path, { output }] = [operands[0], values]
  if (path === undefined || operands.length > 1) throw usageError({ usage }, "Name one recording")
  const format = Film.formats.find((one) => `.${one}` === extname(output ?? "").toLowerCase())
  if (output === undefined || format === undefined)
    throw usageError({ usage }, "Give --output, with a name that ends in .gif, .html or .png")
  const maxPause = decimalOf("max-pause", values["max-pause"], 0.1, 600)
  const speed = decimalOf("speed", values.speed, 0.1, 1_000)
  const cannotWrite = ({ code, message }: NodeJS.ErrnoException): never => {
    throw new Error(`Cannot write ${output} (${code ?? message}). Choose another file.`)
  }
  await checkWritable(output).catch(cannotWrite)

  const film = await readText(path)
    .then((text) => {
      const cast = Film.read(text)
      if (cast.cutAtLine !== undefined) remark(`${path} is cut off in line ${cast.cutAtLine}, so the film ends there.`)
      const onProgress = (share: number) => showProgress(`Rendering ${Math.floor(100 * share)}%`)
      return Film.render(cast, { format, maxPauseMs: maxPause && maxPause * 1_000, speed, onProgress, signal })
    })
    .catch(({ code = "", message }: NodeJS.ErrnoException): never => {
      throw new Error(`Cannot render ${path}. ${unreadable[code] ?? message}`)
    })
  await writeFile(output, film).catch(cannotWrite)
  return 0
}

export const command = defineCommand({
  usage,
  description: "Makes a film of an asciicast v2 or v3 recording.",
  example: "ptyard render demo.cast --output demo.gif",
  operands: "words",
  options,
  run: (invocation) =>
    attempt((signal) => render(invocation, signal)).pipe(Effect.ensuring(Effect.sync(() => showProgress("")))),
})
