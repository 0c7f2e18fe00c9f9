// How every command ends.
import { remark } from "./remark.js"

/** What ptyard says in a directory that was deleted while the user's shell stood in it. */
const directoryIsGone =
  "The current directory no longer exists. Change to another, or to the new one of the same name, or give absolute paths."

/** Puts an error on stderr, unless its message is empty. */
export const complain = (error: unknown): void => {
  const message = String(error instanceof Object && "message" in error ? error.message : error)
  // Node's own words, wherever a relative path was resolved, are "ENOENT: no such file or directory, uv_cwd".
  if (message !== "") remark(/\buv_cwd\b/.test(message) ? directoryIsGone : message)
}

/** Exiting drops whatever a slow pipe has not taken yet. */
export const flushOutput = (): Promise<unknown> =>
  Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))))

/** Runs a command as this process's whole work. */
export const runAndExit = (command: () => Promise<number>): void => {
  // A closed pipe is for the command that writes to notice; unheard, it would print a stack trace.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {})
  void command().then((status) => process.exit(status))
}
