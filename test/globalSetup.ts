import { mkdirSync, mkdtempSync, rmSync } from "node:fs"
import { join } from "node:path"
import type { TestProject } from "vitest/node"
import { root } from "../scripts/workspace.js"

/** Gives each run an empty folder for `bundled`. It is inside the checkout, where a program can find node-pty. */
export const setup = (project: TestProject) => {
  mkdirSync(join(root, ".cache"), { recursive: true })
  const folder = mkdtempSync(join(root, ".cache/bundles-"))
  const beginRun = () => project.provide("bundles", mkdtempSync(join(folder, "run-")))
  beginRun()
  project.onTestsRerun(beginRun)
  return () => rmSync(folder, { recursive: true })
}
