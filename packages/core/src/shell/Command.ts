import * as Schema from "effect/Schema"

/** One command of a shell, whoever typed it. */
export const Command = Schema.Struct({
  /** Counted from 1 at the session's start. */
  number: Schema.Number,
  text: Schema.String,
  /** `refused`: the shell ran none of it. `unknown`: it is over, and how it ended cannot be known. */
  outcome: Schema.Literal("running", "exited", "refused", "unknown"),
  /** Only if it `exited`. */
  exitCode: Schema.optional(Schema.Number),
  /**
   * Why there is no code.
   *
   * | `outcome` | `cause` | Means |
   * |---|---|---|
   * | `refused` | `syntax` | The shell would not take it |
   * | `refused` | `unfinished` | It left a quote or a block open, and was cancelled |
   * | `unknown` | `notAdopted` | Its shell gives no codes yet, as behind ssh. `run` changes that |
   * | `unknown` | `integration` | Shell integration could not be set up. `detail` says why |
   * | `unknown` | `unreported` | The shell gave no code for this one command |
   * | `unknown` | `shellEnded` | Its shell went away first, as when a connection drops |
   * | `running` | `innerShell` | It has opened a shell on this machine, which came to its prompt |
   * | `running` | `notAdopted` | It has come to a prompt that only looks like a shell's, as ssh does |
   */
  cause: Schema.optional(
    Schema.Literal("syntax", "unfinished", "notAdopted", "integration", "unreported", "shellEnded", "innerShell"),
  ),
  detail: Schema.optional(Schema.String),
  /** Milliseconds since 1970. */
  startedAt: Schema.Number,
  endedAt: Schema.optional(Schema.Number),
  /** Where its output is, as `session.lines` counts. */
  lines: Schema.Struct({ offset: Schema.Number, count: Schema.Number }),
}).annotations({ identifier: "Command" })
export type Command = typeof Command.Type

/** How a command ended. */
export type Ending = Pick<Command, "outcome" | "exitCode" | "cause" | "detail">

export const hasFailed = ({ outcome, exitCode }: Ending): boolean =>
  outcome === "refused" || (outcome === "exited" && exitCode !== 0)

/** Whether typed text holds more than blanks and comments. */
export const isCommand = (text: string): boolean => /^[ \t]*[^#\s]/m.test(text)
