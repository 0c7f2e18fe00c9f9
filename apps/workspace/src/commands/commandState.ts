import { randomUUID } from "node:crypto"
import { type Command, isFinished, type Session, type SessionInfo, shellStatus } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"

/**
 * How a listed command stands, which is not how its shell does. `stopped` is a kill, and `unknown` a shell that does
 * not mark its commands. One that `failed` has no code if the shell refused the line.
 */
export const CommandState = Schema.Struct({
  status: Schema.Literal("running", "done", "failed", "stopped", "unknown"),
  exitCode: Schema.NullOr(Schema.Number),
}).annotations({ identifier: "CommandState" })
export type CommandState = typeof CommandState.Type

/** Holds `running`, `unknown`, `outdated`, or `ended` with the code. */
const tag = "command.state"

/** A durable session outlives this host, and nobody then watches its command. */
const running = `running ${randomUUID()}`

export const startingTags: Readonly<Record<string, string>> = { [tag]: running }

/** For a terminal whose command has been edited or deleted since it ended. */
export const outdatedTags: Readonly<Record<string, string>> = { [tag]: "outdated" }

export const exitCodeOf = ({ status, exitCode, signal }: SessionInfo): number | null =>
  status !== "exited" ? null : signal === null ? exitCode : shellStatus({ exitCode: null, signal })

const ended = (exitCode: number | null): CommandState => ({ status: exitCode === 0 ? "done" : "failed", exitCode })

/** The state of the command that `runCommand` last started in a session, unless there is none or it is outdated. */
export const commandStateOf = (info: SessionInfo): CommandState | undefined => {
  const state = info.tags?.[tag]
  if (state === undefined || state === "outdated") return undefined
  const [word, code] = state.split(" ")
  if (word === "ended") return ended(code ? Number(code) : null)
  if (!isFinished(info)) return { status: state === running ? "running" : "unknown", exitCode: null }
  return info.status === "exited" ? ended(exitCodeOf(info)) : { status: "stopped", exitCode: null }
}

const turns = new WeakMap<Session, Effect.Semaphore>()

/** Keeps restarts and records apart: a shell that is being replaced may yet report that its command was killed. */
export const inTurn = (session: Session): (<A, E>(work: Effect.Effect<A, E>) => Effect.Effect<A, E>) => {
  const turn = turns.get(session) ?? Effect.unsafeMakeSemaphore(1)
  turns.set(session, turn)
  return turn.withPermits(1)
}

/** Gives the means to record how the session's command stands, for as long as its present shell lasts. */
export const recorderFor = (
  session: Session,
): Effect.Effect<(command: Pick<Command, "outcome" | "exitCode"> | undefined) => Effect.Effect<void>> =>
  Effect.map(session.info, ({ restarts }) => (command) => {
    const isSameRun = Effect.map(session.info, (info) => info.restarts === restarts && info.status === "running")
    const state = command === undefined || command.outcome === "unknown" ? "unknown" : `ended ${command.exitCode ?? ""}`
    return session.addTags({ [tag]: state }).pipe(Effect.whenEffect(isSameRun), Effect.ignore, inTurn(session))
  })
