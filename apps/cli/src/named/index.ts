// The commands for named terminals. None may load Effect or the emulator: each must take little longer than Node's start.

import { statuses, withPlacesFromOne } from "@ptyard/core/internal"
import { helpOf, readArguments } from "../arguments.js"
import { complain, flushOutput } from "../exiting.js"
import { attach } from "./commands/attach.js"
import { daemon } from "./commands/daemon.js"
import { exec } from "./commands/exec.js"
import { history } from "./commands/history.js"
import { kill, list, resize } from "./commands/manage.js"
import { read } from "./commands/read.js"
import { screen } from "./commands/screen.js"
import { send } from "./commands/send.js"
import { skill } from "./commands/skill.js"
import { restart, start } from "./commands/start.js"
import { wait } from "./commands/wait.js"
import { causeOf } from "./Daemon.js"
import { checkOperands, type NamedCommand } from "./NamedCommand.js"
import { OutputClosed, print } from "./print.js"

export const namedCommands: Readonly<Record<string, NamedCommand>> = {
  start,
  exec,
  send,
  wait,
  read,
  history,
  screen,
  attach,
  list,
  resize,
  restart,
  kill,
  daemon,
  skill,
}

/** The library's messages name its own options. */
const inFlags = (message: string): string =>
  withPlacesFromOne(message).replace(
    /\b(secretPrompt|stopOn)\b/g,
    (name) => `--${name.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`)}`,
  )

const report = (error: unknown): number => {
  if (error instanceof OutputClosed) return error.status
  complain(causeOf(error) === undefined ? error : inFlags((error as Error).message))
  return statuses.ownError
}

/** Reads the arguments. It gives the work that they ask for, or undefined if that is for the full program. */
const workOf = (command: NamedCommand, args: ReadonlyArray<string>): (() => Promise<number>) | undefined => {
  try {
    const invocation = readArguments(command, args)
    if (invocation === "help") return () => print(helpOf(command)).then(() => 0)
    checkOperands(command, invocation.operands)
    return command.needsLibrary?.(invocation) ? undefined : async () => command.run(invocation)
  } catch (mistake) {
    return () => Promise.reject(mistake)
  }
}

/** The work that these arguments ask for, if it is one of these commands', and needs no Effect. */
export const findNamedCommand = ([name = "", ...args]: ReadonlyArray<string>): (() => Promise<number>) | undefined => {
  const command = Object.hasOwn(namedCommands, name) ? namedCommands[name] : undefined
  const work = command && workOf(command, args)
  return work && (() => work().catch(report).finally(flushOutput))
}
