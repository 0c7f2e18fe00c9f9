import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { type OpenOptions, open } from "ptyard"
import { onTestFinished } from "vitest"

/** A registry that closes with the test. */
export const openYard = async (options: OpenOptions = {}) => {
  const yard = await open(options)
  onTestFinished(() => yard.close())
  return { ...yard, sh: (script: string, more = {}) => yard.spawn({ command: "sh", args: ["-c", script], ...more }) }
}

export const scratch = () => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "ptyard-test-")))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export const linesAtExit = async (session) => {
  await session.exit()
  return (await session.lines()).lines.map(({ text }) => text)
}

export const collect = async (items) => {
  const all = []
  for await (const item of items) all.push(item)
  return all
}

export const isRunning = (pid: number) => {
  try {
    return !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, "utf8"))
  } catch {
    return false
  }
}
