import { isatty } from "node:tty"
import {
  checkWait,
  type Machine,
  type PtyDriver,
  type Session,
  Sessions,
  type Size,
  type SpawnError,
  type SpawnOptions,
  shellStatus,
} from "@ptyard/core"
import { statuses } from "@ptyard/core/internal"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { CommandError } from "../Command.js"
import { holdDialogue, type Step } from "./dialogue.js"
import { passInput } from "./passInput.js"
import { type Format, print } from "./print.js"
import { followSize, rawMode, terminalSize } from "./userTerminal.js"

export interface ProgramToRun extends Pick<SpawnOptions, "command" | "args" | "cwd" | "env" | "timeoutSeconds"> {
  /** If given, `cwd` must resolve inside it. */
  readonly project?: string | undefined
  readonly cols?: number | undefined
  readonly rows?: number | undefined
  readonly dialogue?: ReadonlyArray<Step>
  readonly format?: Format | undefined
  /** The path of an asciicast file. */
  readonly record?: string | undefined
  /** The path of a picture of the last screen. */
  readonly screenshot?: string | undefined
}

const withStatus = ({ reason, message }: SpawnError): CommandError =>
  new CommandError({
    message,
    status:
      reason === "ProgramNotFound"
        ? statuses.notFound
        : reason === "NotExecutable"
          ? statuses.notExecutable
          : statuses.ownError,
  })

const openRecording = (path: string) =>
  Effect.flatMap(
    Effect.promise(() => Promise.all([import("@ptyard/core/files"), import("@effect/platform-node/NodeFileSystem")])),
    ([{ Recording }, { layer }]) => Effect.provide(Recording.open(path), layer),
  )

/** Checks the file before the program runs, and gives what saves the picture after it. */
const prepareScreenshot = (path: string, size: Size) =>
  Effect.gen(function* () {
    const { Picture } = yield* Effect.promise(() => import("@ptyard/pictures"))
    yield* Picture.check(path, size)
    return (session: Session) => Effect.flatMap(session.styledScreen, (screen) => Picture.save(screen, path))
  })

/** Runs a program to its end, joined to this process's stdin and stdout, and gives the status to exit with. */
export const runProgram = (
  program: ProgramToRun,
): Effect.Effect<number, { readonly message: string }, PtyDriver | Machine | Scope.Scope> =>
  Effect.gen(function* () {
    const { cols, rows, dialogue = [], format = "raw", record, screenshot, ...spawn } = program
    for (const step of dialogue) if ("expect" in step) yield* checkWait({ pattern: step.expect })
    const size = () => terminalSize({ cols, rows })
    const saveScreen = screenshot === undefined ? undefined : yield* prepareScreenshot(screenshot, size())
    const recording = record === undefined ? undefined : yield* openRecording(record)
    const isTyping = dialogue.length === 0 && isatty(0)
    // The user's own terminal then answers the program's queries, so ours must not.
    const relaying = isTyping && format === "raw" && isatty(1)
    if (isTyping) yield* rawMode({ relaying })

    // One write may be as long as one argument.
    const rules = { maxWrite: 131_072, outsideProject: spawn.project === undefined ? "allow" : "refuse" } as const
    const sessions = Context.get(yield* Layer.build(Sessions.layer(rules)), Sessions)
    const owner = yield* sessions.forOwner("run")
    const screen = relaying && saveScreen === undefined ? "off" : "live"
    const session = yield* owner
      .spawn({ ...spawn, size: size(), screen, answerQueries: !relaying, tap: format === "raw" })
      .pipe(Effect.catchTag("SpawnError", withStatus))
    yield* recording?.follow(session) ?? Effect.void
    if (isTyping) yield* followSize(session, size)

    const printing = yield* Effect.fork(print(session, format))
    const input =
      dialogue.length > 0 ? holdDialogue(session, dialogue) : Effect.raceFirst(passInput(session), session.exit)
    const unlessPrintingFails = Effect.andThen(Fiber.join(printing), Effect.never)
    const finished = yield* Effect.either(Effect.raceFirst(Effect.andThen(input, session.exit), unlessPrintingFails))

    const { status, timedOut } = yield* session.info
    if (status === "exited") yield* session.disown
    else yield* session.kill
    const written = yield* Effect.either(Effect.andThen(Fiber.join(printing), recording?.finished ?? Effect.void))
    const saved = yield* Effect.either(saveScreen?.(session) ?? Effect.void)
    if (timedOut) {
      const message = `The program was ended at its time limit of ${spawn.timeoutSeconds} s.`
      return yield* new CommandError({
        message: finished._tag === "Left" ? `${message} ${finished.left.message}` : message,
        status: statuses.timedOut,
      })
    }
    const exit = yield* finished
    yield* written
    yield* saved
    return shellStatus(exit)
  })
