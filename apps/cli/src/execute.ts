import { constants } from "node:os"
import { setTimeout as delay } from "node:timers/promises"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Logger from "effect/Logger"
import { helpOf } from "./arguments.js"
import { type Command, CommandError, parse } from "./Command.js"
import { checkCurrentDirectory } from "./currentDirectory.js"
import { complain, flushOutput } from "./exiting.js"
import { remark } from "./remark.js"

const stopSignals = ["SIGINT", "SIGTERM", "SIGHUP"] as const

/** After a signal, a reader that takes nothing holds ptyard up no longer than this. */
const lastFlushMs = 1_000

const toStderr = Logger.make(({ message }) => remark([message].flat().join(" ")))

/** Runs a command to its exit status. A signal interrupts it, so its sessions are closed before ptyard goes. */
export const execute = async (command: Command, args: ReadonlyArray<string>): Promise<number> => {
  const fiber = parse(command, args).pipe(
    Effect.flatMap((invocation) =>
      invocation === "help"
        ? Effect.sync(() => process.stdout.write(helpOf(command))).pipe(Effect.as(0))
        : Effect.andThen(checkCurrentDirectory(command, invocation), () => command.run(invocation)),
    ),
    Effect.scoped,
    Effect.provide(Logger.replace(Logger.defaultLogger, toStderr)),
    Effect.runFork,
  )
  let signalStatus: number | undefined
  const signalled = new Promise<number>((resolve) => {
    for (const signal of stopSignals)
      process.on(signal, () => {
        signalStatus ??= 128 + constants.signals[signal]
        fiber.unsafeInterruptAsFork(fiber.id())
        resolve(signalStatus)
      })
  })

  const report = (cause: Cause.Cause<unknown>): number => {
    if (Cause.isInterruptedOnly(cause) && signalStatus !== undefined) return signalStatus
    const error = Cause.squash(cause)
    complain(error)
    return (error instanceof CommandError ? error.status : undefined) ?? command.failureStatus ?? 1
  }
  const exit = await Effect.runPromise(Fiber.await(fiber))
  const status = Exit.isSuccess(exit) ? exit.value : report(exit.cause)
  return Promise.race([flushOutput().then(() => status), signalled.then((by) => delay(lastFlushMs, by))])
}
