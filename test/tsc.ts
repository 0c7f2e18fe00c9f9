import { execFile } from "node:child_process"
import { join } from "node:path"
import { root } from "../scripts/workspace.js"

/** Runs the compiler in a folder. Not `spawnSync`: vitest fails the whole run if a worker is held up for a minute. */
export const tsc = (cwd: string, ...args: Array<string>) =>
  new Promise<{ stdout: string; status: number }>((resolve, reject) =>
    execFile(join(root, "node_modules/.bin/tsc"), args, { cwd, maxBuffer: 2 ** 28 }, (error, stdout) => {
      const status = error === null ? 0 : error.code
      return typeof status === "number" ? resolve({ stdout, status }) : reject(error)
    }),
  )
