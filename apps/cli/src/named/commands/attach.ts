import { attachTo, windowSize } from "../attach/attachTo.js"
import { detachKeyOf, detachKeyOption } from "../attach/detachKey.js"
import { Daemon } from "../Daemon.js"
import { defineNamed, projectOption } from "../NamedCommand.js"

export const attach = defineNamed({
  summary: "Show a terminal in your own, and type into it",
  usage: "attach NAME [options]",
  description: `Shows the terminal in your own, at your window's size, and passes on what you type. Ctrl+\\ detaches and leaves it
running. Exits with 0 then, or with the program's status if that ends first.`,
  example: "ptyard attach dev",
  takes: [1, 1],
  options: { "read-only": { help: "Only watch: neither type nor resize" }, ...detachKeyOption, ...projectOption },
  run: async ({ values, operands: [name = ""] }) => {
    const detachKey = detachKeyOf(values)
    if (windowSize() === undefined)
      throw new Error(`attach needs a terminal on stdin and stdout. Use ssh -t, or: ptyard read ${name} --follow`)
    const daemon = new Daemon(values.project)
    return attachTo(daemon, await daemon.call(name, "info"), {
      detachKey,
      readOnly: values["read-only"],
      fromStart: false,
    })
  },
})
