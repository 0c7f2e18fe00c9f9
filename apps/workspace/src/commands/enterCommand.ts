import { basename } from "node:path"
import type { Session, TypeFailure, WaitFailure } from "@ptyard/core"
import { asOneCommand, isCommand } from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { recorderFor } from "./commandState.js"

type Failure = TypeFailure | WaitFailure

/** Without marks nothing tells who reads, so the command is typed as a person would. Ctrl-V keeps a tab from completing. */
const typeBlind = (session: Session, text: string): Effect.Effect<void, Failure> =>
  Effect.flatMap(session.info, ({ command }) => {
    const line = asOneCommand(text.replaceAll("\r\n", "\n"), basename(command))
    return session.write(`${line.replaceAll("\n", "\r").replaceAll("\t", "\x16\t")}\r`)
  })

/** Enters a command at a new shell, and records in the background how it ends. */
export const enterCommand = (session: Session, text: string): Effect.Effect<void, Failure> =>
  Effect.gen(function* () {
    const record = yield* recorderFor(session)
    // A shell marks no start or end for a comment, and `sh -c` gives one the status 0.
    if (!isCommand(text)) return yield* record({ outcome: "exited", exitCode: 0 })
    if (Option.isNone(yield* Stream.runHead(session.followShell)))
      return yield* Effect.zipRight(typeBlind(session, text), record(undefined))

    const { restarts } = yield* session.info
    const lastNumber = Effect.map(session.commands, (commands) => commands.at(-1)?.number ?? 0)
    const recordEnd = (number: number): Effect.Effect<void> =>
      session.followShell.pipe(
        Stream.mapEffect(() => Effect.map(session.commands, (all) => all.find((one) => one.number === number))),
        Stream.filter((command) => command?.outcome !== "running"),
        Stream.take(1),
        Stream.runForEach(record),
      )
    const enter = Effect.gen(function* () {
      const before = yield* lastNumber
      yield* session.type({ run: text })
      yield* Effect.forkDaemon(recordEnd(before + 1))
    })
    // A start-up file may ask a question first. That is the person's to answer, and the command follows it.
    const enterAtPrompt = session.followShell.pipe(
      Stream.filter(({ atPrompt }) => atPrompt),
      Stream.take(1),
      Stream.runForEach(() =>
        Effect.whenEffect(
          enter,
          Effect.map(session.info, (info) => info.restarts === restarts),
        ),
      ),
      Effect.orElse(() => record(undefined)),
    )
    yield* Effect.catchIf(
      enter,
      (error) => error._tag === "WriteError" && error.heldBack !== undefined,
      () => Effect.forkDaemon(enterAtPrompt),
    )
  })
