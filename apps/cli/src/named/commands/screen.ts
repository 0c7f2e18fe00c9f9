import { writeFileSync } from "node:fs"
import type { ScreenView } from "@ptyard/core"
import { choiceOf } from "../../optionValues.js"
import { Daemon } from "../Daemon.js"
import { defineNamed, projectOption } from "../NamedCommand.js"
import { print } from "../print.js"

const formats = ["text", "ansi", "svg", "png"] as const

const draw = async (daemon: Daemon, name: string, format: (typeof formats)[number]): Promise<string | Uint8Array> => {
  if (format !== "text") return Buffer.from((await daemon.call("screen", { name, format })).base64, "base64")
  const { text } = await daemon.session<ScreenView>(name, "screen")
  return text && `${text}\n`
}

const save = (path: string, data: string | Uint8Array): void => {
  try {
    writeFileSync(path, data)
  } catch (error) {
    throw new Error(`Cannot write ${path} (${(error as NodeJS.ErrnoException).code}). Choose another file.`)
  }
}

export const screen = defineNamed({
  summary: "Print what a terminal shows, or take its picture",
  usage: "screen NAME [options]",
  description: "Prints what the terminal shows now: as text, as text with its colours, or as a picture.",
  example: "ptyard screen vim --output vim.png",
  takes: [1, 1],
  options: {
    format: { value: "FORMAT", help: "text, ansi, svg or png (default: by the file's extension, else text)" },
    output: { value: "FILE", help: "Write it there" },
    ...projectOption,
  },
  run: async ({ values: { output, ...values }, operands: [name = ""] }) => {
    const byExtension = formats.find((format) => output?.toLowerCase().endsWith(`.${format}`))
    const format = choiceOf("format", values.format, formats) ?? byExtension ?? "text"
    if (format === "png" && output === undefined && process.stdout.isTTY)
      throw new Error("A PNG would garble your terminal. Add --output FILE, or redirect it.")
    const daemon = new Daemon(values.project)
    const data = await daemon.about([name], draw(daemon, name, format))
    if (output === undefined) await print(data)
    else save(output, data)
    return 0
  },
})
