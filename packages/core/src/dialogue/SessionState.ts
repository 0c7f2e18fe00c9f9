import * as Schema from "effect/Schema"
import type { SessionInfo } from "../info/SessionInfo.js"

/** How a session stands, for a person who watches over several. */
export const SessionState = Schema.Struct({
  /**
   * | `is` | The program |
   * |---|---|
   * | `working` | Is at work |
   * | `prompt` | Is a shell or a REPL, and is ready for a command |
   * | `question`, `password` | Cannot go on until somebody answers |
   * | `waiting` | Takes input and asks for none, as an editor or a file watcher does |
   * | `failed` | Has ended badly by itself, or is a shell at its prompt whose last command did |
   * | `ended` | Has ended with code 0, or was killed |
   * | `stopped` | Is stopped, and SIGCONT would continue it |
   * | `lost` | Was lost by its driver |
   * | `unknown` | Runs, and nothing shows whether it works or waits |
   */
  is: Schema.Literal(
    "working",
    "prompt",
    "question",
    "password",
    "waiting",
    "failed",
    "ended",
    "stopped",
    "lost",
    "unknown",
  ),
  /** The session's own program is over. */
  isOver: Schema.Boolean,
  /** Of the program, or at a shell's prompt of its last command. A program that was killed has none. */
  exitCode: Schema.optional(Schema.Number),
  /** The signal by which the program failed. */
  signal: Schema.optional(Schema.String),
  /** The TCP ports that it listens on. Empty where the driver cannot tell. */
  ports: Schema.Array(Schema.Number),
  /** It changes whenever a shell's command begins or ends, and `commands` so has news. */
  commandChanges: Schema.optional(Schema.Number),
}).annotations({ identifier: "SessionState" })
export type SessionState = typeof SessionState.Type

/** The state of a session that has finished. */
export const finalState = ({
  status,
  exitCode,
  signal,
}: Pick<SessionInfo, "status" | "exitCode" | "signal">): SessionState => {
  const over = { isOver: true, ports: [] }
  if (status !== "exited") return { is: status === "lost" ? "lost" : "ended", ...over }
  if (signal !== null) return { is: "failed", signal, ...over }
  return { is: exitCode === 0 ? "ended" : "failed", ...(exitCode !== null && { exitCode }), ...over }
}
