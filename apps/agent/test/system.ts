import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { onTestFinished } from "vitest"

export { eventually } from "../../../test/eventually.js"

export const root = fileURLToPath(new URL("../../..", import.meta.url))

/** An empty directory that goes with the test. */
export const temporaryDirectory = () => {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "ptyard-agent-")))
  onTestFinished(() => rmSync(directory, { recursive: true, force: true, maxRetries: 5 }))
  return directory
}

/** A zombie has ended: only its parent has yet to notice. */
export const isAlive = (pid: number) => {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"))
  } catch {
    return false
  }
}
