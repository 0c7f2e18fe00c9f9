import { limits } from "@ptyard/core"
import { placeOf } from "@ptyard/core/internal"
import { integerOf } from "../../optionValues.js"
import { Daemon } from "../Daemon.js"
import { defineNamed } from "../NamedCommand.js"
import { readSecret } from "../readSecret.js"
import { report } from "../report.js"
import { planOf, waitFlags } from "../waitFlags.js"

const nonEmpty = <A>(items: ReadonlyArray<A>): ReadonlyArray<A> | undefined => (items.length > 0 ? items : undefined)

/** Of another option the last use counts. Of these, that would drop input without a word. */
const singleInputs: ReadonlyArray<string> = ["click", "scroll", "data", "text"]

export const send = defineNamed({
  summary: "Enter lines or keys, wait for the program, and print what is new",
  usage: "send NAME [options] [LINE…]",
  description: `Enters each line once the program asks for it, waits until it asks for more, and prints what is new, or the screen
of a full-screen program. Put -- before a line that starts with a dash. Inputs go in the order --click,
--scroll, --data, --text, --key, lines, --secret, however they are written.

Exits with the status of the shell command or program that ended meanwhile; 2 if the shell refused a line; 123 if
there is no result, as when the command asks a question or its status is unknown; 124 if the wait timed out; 125 for
ptyard's own error, if a line was not entered, or if the program ended with 0 before the pattern came; else 0.`,
  example: "ptyard send py '6 * 7'",
  dashAdvice: "Quote each line as one argument, and put -- before one that starts with a dash",
  takes: [1, Infinity],
  options: {
    text: { value: "TEXT", help: "Type this as it is. A newline is Enter, and several lines are one paste" },
    data: { value: "DATA", help: "Type this, with \\r, \\n, \\t, \\\\, \\xNN and \\uNNNN decoded" },
    key: { value: "KEY", repeatable: true, help: "Press a key, such as Enter, Ctrl+C, Escape or Down. Repeatable" },
    click: { value: "PLACE", help: "Click on a text that the screen shows once, or on ROW:COL, counted from 1" },
    scroll: { value: "N", help: "Turn the wheel N steps down, or up if negative" },
    secret: { help: "Enter a password, read from stdin or your terminal, once the program hides its input" },
    "secret-prompt": { value: "P", help: "With --secret: the prompt of a program in raw mode, such as ssh" },
    "stop-on": { value: "P", help: "Enter no more lines once a line of output matches, and exit with 1" },
    ...waitFlags,
  },
  run: async ({ values, operands: [name = "", ...lines], sequence }) => {
    const repeated = singleInputs.find((input) => sequence.filter((option) => option.name === input).length > 1)
    if (repeated !== undefined) throw new Error(`--${repeated} can be given only once. Use a send for each.`)
    const plan = planOf(values, "input")
    const { click } = values
    if (values["stop-on"] === "") throw new Error("The value of --stop-on is empty.")
    if (click === "") throw new Error("The place to click is empty.")
    const scroll = integerOf("scroll", values.scroll, -limits.mouseActions, limits.mouseActions)
    const parts = { scroll, data: values.data, text: values.text, keys: nonEmpty(values.key), lines: nonEmpty(lines) }
    if (!values.secret && click === undefined && Object.values(parts).every((part) => part === undefined))
      throw new Error(`Give a line, or an input such as --key. To only wait: ptyard wait ${name} --until input`)
    if (values.secret && lines.length > 0)
      throw new Error("--secret takes no argument, which others could see. Enter lines in a call of their own.")
    if (lines.some((line) => /[\r\n]/.test(line)))
      throw new Error("A line holds a newline. Give each line as an argument of its own, or paste a block with --text.")
    const daemon = new Daemon(values.project)
    const secret = values.secret ? await readSecret() : undefined
    const place = click === undefined ? undefined : placeOf(click)
    const input = { ...parts, click: place, secret, secretPrompt: values["secret-prompt"], stopOn: values["stop-on"] }
    return report(daemon, await daemon.call(name, "send", { ...plan.send, input }), plan)
  },
})
