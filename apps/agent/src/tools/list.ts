import type { SessionInfo } from "@ptyard/core"
import { clip } from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { toolLimits } from "../limits.js"
import { bytesOf, fullRoom, type Room } from "../reply/Room.js"
import { defuse } from "../reply/text.js"
import { defineTool } from "../Tool.js"

const shownArguments = 20

const short = (text: string): string => clip(text, toolLimits.label)

interface Listed extends SessionInfo {
  readonly ports?: ReadonlyArray<number>
}

const brief = ({ id, title, status, pid, exitCode, ports }: Listed): object => ({
  id,
  title: short(title),
  status,
  pid,
  exitCode,
  ports: ports?.length ? ports : undefined,
})

const full = (info: Listed): object => ({
  ...brief(info),
  signal: info.signal ?? undefined,
  timedOut: info.timedOut || undefined,
  timeoutSeconds: info.timeoutSeconds ?? undefined,
  description: info.description && short(info.description),
  command: short(info.command),
  args: [...info.args.slice(0, shownArguments).map(short), ...(info.args.length > shownArguments ? ["…"] : [])],
  workdir: info.cwd,
  createdAt: new Date(info.createdAt).toISOString(),
})

/** A list too long for a reply loses its details first, and only then its oldest sessions. */
export const listReply = (sessions: ReadonlyArray<Listed>, room: Room = fullRoom): string => {
  if (sessions.length === 0) return "No PTY sessions."
  const json = (entries: ReadonlyArray<object>): string => defuse(JSON.stringify(entries, null, 2))
  let reply = json(sessions.map(full))
  let shown = sessions.length
  if (bytesOf([reply]) > room.length) reply = json(sessions.map(brief))
  while (bytesOf([reply]) > room.length) {
    shown = Math.floor(shown * 0.9)
    reply = json(sessions.slice(-shown).map(brief))
  }
  return shown === sessions.length ? reply : `${reply}\n[${sessions.length - shown} older sessions not shown]`
}

export const list = defineTool({
  name: "pty_list",
  title: "List terminals",
  description: "List your sessions, running and finished, with their ports.",
  access: "reads",
  input: Schema.Struct({}),
  run: (_, { owner, room }) =>
    Effect.gen(function* () {
      const withPorts = (info: SessionInfo) =>
        Effect.match(
          Effect.flatMap(owner.get(info.id), (session) => session.ports),
          { onFailure: (): Listed => info, onSuccess: (ports) => ({ ...info, ports }) },
        )
      return listReply(yield* Effect.forEach(yield* owner.list, withPorts), room)
    }),
})
