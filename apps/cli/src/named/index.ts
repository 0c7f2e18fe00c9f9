// The commands for named terminals. None may load Effect or the emulator: each must take little longer than Node's start.
import { helpOf, readArguments } from "../arguments.js"
import { complain, flushOutput, statuses } from "../exiting.js"
import { attach } from "./commands/attach.js"
import { daemon } from "./commands/daemon.js"
import { kill, list, resize } from "./commands/manage.js"
import { read } from "./commands/read.js"
import { screen } from "./commands/screen.js"
import { send } from "./commands/send.js"
import { skill } from "./commands/skill.js"
import { restart, start } from "./commands/start.js"
import { wait } from "./commands/wait.js"
import { checkOperands, type NamedCommand } from "./NamedCommand.js"
import { OutputClosed, print } from "./print.js"

export const namedCommands: Readonly<Record<string, NamedCommand>> = {
  start,
  send,
  wait,
  read,
  screen,
  attach,
  list,
  resize,
  restart,
  kill,
  daemon,
  skill,
}

const run = async (command: NamedCommand, args: ReadonlyArray<string>): Promise<number> => {
  const invocation = readArguments(command, args)
  if (invocation === "help") return print(helpOf(command)).then(() => 0)
  checkOperands(command, invocation.operands)
  return command.run(invocation)
}

const report = (error: unknown): number => {
  if (error instanceof OutputClosed) return error.status
  complain(error)
  return statuses.ownError
}

/** The work that these arguments ask for, if it is one of these commands'. `daemon run` is the daemon itself. */
export const findNamedCommand = ([name = "", ...args]: ReadonlyArray<string>): (() => Promise<number>) | undefined => {
  const command = Object.hasOwn(namedCommands, name) ? namedCommands[name] : undefined
  if (command === undefined || (name === "daemon" && args[0] === "run")) return undefined
  return () => run(command, args).catch(report).finally(flushOutput)
}
