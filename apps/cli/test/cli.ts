import { spawn } from "node:child_process"
import { once } from "node:events"
import { text } from "node:stream/consumers"
import { ptyardFile } from "../../../test/bundled.js"

/** The command line that runs ptyard. */
export const ptyardLine = [process.execPath, ptyardFile()]

export const start = (...args: Array<string>) => spawn(ptyardLine[0], [...ptyardLine.slice(1), ...args])

export const outcome = async (child) => {
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")])
  return { stdout, stderr, status }
}

/** Runs ptyard to its end, with a stdin that stays open. */
export const ptyard = (...args: Array<string>) => outcome(start(...args))
