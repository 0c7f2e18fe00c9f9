import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { onTestFinished } from "vitest"

/** A project folder that lasts for one test, with this `.pi/commands.json` if any. */
export const makeProject = (content?: string | Uint8Array) => {
  const outside = realpathSync(mkdtempSync(join(tmpdir(), "ptyard-workspace-")))
  onTestFinished(() => rmSync(outside, { recursive: true, force: true }))
  const root = join(outside, "project")
  const file = join(root, ".pi", "commands.json")
  mkdirSync(content === undefined ? root : join(root, ".pi"), { recursive: true })
  if (content !== undefined) writeFileSync(file, content)
  return { outside, root, file }
}
