import { constants } from "node:os"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { type Command, CommandError, helpOf, parse } from "./Command.js"

const stopSignals = ["SIGINT", "SIGTERM", "SIGHUP"] as const

/** Runs a command to its exit status. A signal interrupts it, so its sessions are closed before ptyard goes. */
export const execute = (command: Command, args: ReadonlyArray<string>): Promise<number> => {
  const fiber = parse(command, args).pipe(
    Effect.flatMap((invocation) =>
      invocation === "help"
        ? Effect.sync(() => process.stdout.write(helpOf(command))).pipe(Effect.as(0))
        : command.run(invocation),
    ),
    Effect.scoped,
    Effect.runFork,
  )
  let signalStatus: number | undefined
  for (const signal of stopSignals)
    process.on(signal, () => {
      signalStatus ??= 128 + constants.signals[signal]
      fiber.unsafeInterruptAsFork(fiber.id())
    })

  const report = (cause: Cause.Cause<unknown>): number => {
    if (Cause.isInterruptedOnly(cause) && signalStatus !== undefined) return signalStatus
    const error = Cause.squash(cause)
    const message = error instanceof Object && "message" in error ? error.message : error
    if (message !== "") process.stderr.write(`ptyard: ${message}\n`)
    return (error instanceof CommandError ? error.status : undefined) ?? command.failureStatus ?? 1
  }
  return new Promise((resolve) => {
    fiber.addObserver((exit) => resolve(Exit.isSuccess(exit) ? exit.value : report(exit.cause)))
  })
}
