// The commands for named terminals, as a small bundle that the launcher tries before it loads the large one.
import { runAndExit } from "../exiting.js"
import { findNamedCommand } from "../named/index.js"

/** False if the arguments are for another command. */
export const tryToRun = (args: ReadonlyArray<string>): boolean => {
  const command = findNamedCommand(args)
  if (command !== undefined) runAndExit(command)
  return command !== undefined
}
