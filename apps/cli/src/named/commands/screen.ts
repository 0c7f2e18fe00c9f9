import { writeFileSync } from "node:fs"
import type { Options, Values } from "../../arguments.js"
import { choiceOf } from "../../optionValues.js"
import { ansiOf } from "../ansi.js"
import { Daemon } from "../Daemon.js"
import { defineNamed, projectOption } from "../NamedCommand.js"
import { print } from "../print.js"

const formats = ["text", "ansi", "svg", "png"] as const

const options = {
  format: { value: "FORMAT", help: "text, ansi, svg or png (default: by the file's extension, else text)" },
  output: { value: "FILE", help: "Write it there" },
  ...projectOption,
} as const satisfies Options

export const formatOf = ({ format, output }: Values<typeof options>): (typeof formats)[number] =>
  choiceOf("format", format, formats) ?? formats.find((one) => output?.toLowerCase().endsWith(`.${one}`)) ?? "text"

/** Writes the screen to a file, or else prints it. */
export const deliver = async (data: string | Uint8Array, path: string | undefined): Promise<number> => {
  if (path === undefined) return print(data).then(() => 0)
  try {
    writeFileSync(path, data)
    return 0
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
  options,
  needsLibrary: ({ values }) => ["svg", "png"].includes(formatOf(values)),
  run: async ({ values, operands: [name = ""] }) => {
    const daemon = new Daemon(values.project)
    if (formatOf(values) === "ansi") return deliver(ansiOf(await daemon.call(name, "styledScreen")), values.output)
    const { text } = await daemon.call(name, "screen")
    return deliver(text && `${text}\n`, values.output)
  },
})
