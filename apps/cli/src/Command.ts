import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { type Declaration, type Invocation, type Options, readArguments } from "./arguments.js"

/** Ends the command with its message, if it has one, on stderr. Any other error with a `message` does too, with the command's status. */
export class CommandError extends Data.TaggedError("CommandError")<{
  readonly message: string
  readonly status?: number
}> {}

/** Succeeds with the exit status. A signal to ptyard interrupts it, and so closes its scope. */
export type Outcome = Effect.Effect<number, { readonly message: string }, Scope.Scope>

/** One declaration gives a subcommand its parsing, its help and its work. */
export interface Command<O extends Options = Options> extends Declaration<O> {
  /** The status for ptyard's own errors. Default 1. */
  readonly failureStatus?: number
  run(invocation: Invocation<O>): Outcome
}

export const defineCommand = <const O extends Options>(command: Command<O>): Command<O> => command

const asCommandError = (error: unknown): CommandError => new CommandError({ message: (error as Error).message })

/** Runs a check that throws. */
export const checked = <A>(check: () => A): Effect.Effect<A, CommandError> =>
  Effect.try({ try: check, catch: asCommandError })

/** Runs work that rejects with a message for the user. */
export const attempt = <A>(work: (signal: AbortSignal) => Promise<A>): Effect.Effect<A, CommandError> =>
  Effect.tryPromise({ try: work, catch: asCommandError })

export const parse = <O extends Options>(
  command: Declaration<O>,
  args: ReadonlyArray<string>,
): Effect.Effect<Invocation<O> | "help", CommandError> => checked(() => readArguments(command, args))
