import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { onTestFinished } from "vitest"

/** A directory that goes when the test ends. */
export const scratch = () => {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "ptyard-server-")))
  onTestFinished(() => rmSync(path, { recursive: true, force: true }))
  return path
}
