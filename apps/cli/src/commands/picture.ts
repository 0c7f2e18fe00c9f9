import { limits, type Size } from "@ptyard/core"
import { statuses } from "@ptyard/core/internal"
import { Picture } from "@ptyard/pictures"
import * as Effect from "effect/Effect"
import { attempt, defineCommand } from "../Command.js"
import { deliver, formatOf, screen } from "../named/commands/screen.js"
import { Daemon } from "../named/Daemon.js"

/** An SVG of the largest screen, with a colour in each cell, would take a gigabyte of memory. */
const maxCells = { png: limits.pictureCells, svg: 250_000 }

const checkSize = (format: keyof typeof maxCells, { cols, rows }: Size): void => {
  if (cols * rows > maxCells[format])
    throw new Error(
      `A picture as ${format} shows at most ${maxCells[format]} cells, and this screen has ${cols}×${rows}. ` +
        "Take another format, or make the terminal smaller.",
    )
}

/** `ptyard screen`, as SVG or PNG. This process draws it, so that a large picture holds up no terminal of the daemon's. */
export const command = defineCommand({
  ...screen,
  failureStatus: statuses.ownError,
  run: ({ values, operands }) =>
    Effect.gen(function* () {
      const styled = yield* attempt(async () => {
        if (formatOf(values) === "png" && values.output === undefined && process.stdout.isTTY)
          throw new Error("A PNG would garble your terminal. Add --output FILE, or redirect it.")
        const daemon = new Daemon(values.project)
        const terminal = await daemon.call(operands[0] ?? "", "info")
        checkSize(formatOf(values) === "png" ? "png" : "svg", terminal.size)
        return daemon.call(terminal, "styledScreen")
      })
      const picture = formatOf(values) === "png" ? yield* Picture.png(styled) : Picture.svg(styled)
      return yield* attempt(() => deliver(picture, values.output))
    }),
})
