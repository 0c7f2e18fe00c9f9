import type { ScreenView, SessionInfo, WaitResult } from "@ptyard/core"
import { codeOf, fit, type Highlight, ownCommand } from "@ptyard/core/internal"
import { toolLimits } from "../limits.js"
import { bytesOf, fullRoom, type Room } from "./Room.js"
import { defuseLines, label } from "./text.js"

/** What goes between the tags, already defused and within its budget, and what the opening tag says of it. */
export interface Body {
  readonly lines: ReadonlyArray<string>
  /** Set when the lines are the screen's rows. */
  readonly cursor?: ScreenView["cursor"]
  /** The blank columns that were taken from the left of every row. */
  readonly margin?: number | undefined
  readonly highlights?: ReadonlyArray<Highlight> | undefined
  readonly nextOffset?: number | undefined
  readonly dropped?: number
}

/** The session when the reply was made. */
export interface State extends Partial<WaitResult> {
  readonly info: SessionInfo
  readonly hiddenInput: boolean
}

export const screenBody = ({ text, cursor }: ScreenView, room: Room = fullRoom): Body => ({
  lines: text === "" ? [] : fit(text.split("\n"), room.length, defuseLines, bytesOf).lines,
  cursor,
})

/** The same without the blank columns on the left, if there are many, as beside a box in the middle of the screen. */
export const narrowScreenBody = (screen: ScreenView, room: Room): Body => {
  const rows = screen.text.split("\n")
  const margin = Math.min(...rows.filter((row) => row !== "").map((row) => row.search(/[^ ]/)))
  if (margin < toolLimits.margin || margin === Infinity) return screenBody(screen, room)
  return { ...screenBody({ ...screen, text: rows.map((row) => row.slice(margin)).join("\n") }, room), margin }
}

/** The program's text can end neither the attribute nor its own place in the list. */
const describeHighlight = ({ row, text }: Highlight): string =>
  `${row + 1}: ${label(text, toolLimits.highlight).replaceAll('"', "'").replaceAll("|", "¦")}`

/** The reply of every call that shows output. An attribute with nothing to say is left out. */
export const outputReply = (state: State, body: Body, passwordHint: string | undefined): string => {
  const { info, linesSent } = state
  const command = ownCommand(state)
  const exits: Array<number | string> = state.commandExits?.map((code) => code ?? "unknown") ?? []
  if (command?.outcome === "refused" && exits.at(-1) === "unknown") exits.splice(-1, 1, command.outcome)
  const attributes = Object.entries({
    id: info.id,
    status: info.status,
    reason: state.reason,
    port: state.port,
    because: state.seen && state.because,
    exit_code: info.exitCode ?? undefined,
    signal: info.signal ?? undefined,
    timed_out: info.timedOut || undefined,
    command_exit: command && codeOf(command),
    command_exits: exits.length > (linesSent === undefined ? 1 : 0) ? exits.join(",") : undefined,
    lines_sent: linesSent,
    hidden_input: state.hiddenInput || undefined,
    view: body.cursor && "screen",
    cursor: body.cursor && `${body.cursor.row + 1}:${body.cursor.column + 1}`,
    margin: body.margin,
    highlighted: body.highlights?.map(describeHighlight).join(" | ") || undefined,
    next_offset: body.nextOffset,
    dropped: body.dropped || undefined,
  }).flatMap(([name, value]) => (value === undefined ? [] : [`${name}="${value}"`]))
  const hint = state.hiddenInput && passwordHint !== undefined ? [reminder(passwordHint)] : []
  return [`<pty_output ${attributes.join(" ")}>`, ...body.lines, "</pty_output>", ...hint].join("\n")
}

export const reminder = (text: string): string => `<system_reminder>${text}</system_reminder>`
