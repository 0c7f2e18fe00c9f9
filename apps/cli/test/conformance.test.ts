import { execFile } from "node:child_process"
import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { afterAll, expect, it } from "vitest"
import { bundled } from "../../../test/bundled.js"

const folder = mkdtempSync(join(tmpdir(), "ptyard-conformance-"))
afterAll(() => rmSync(folder, { recursive: true }))

const conformanceOf = (ptyard, ...args) =>
  new Promise<any>((resolve) => {
    const command = [...ptyard, "conformance", ...args]
    execFile(process.execPath, command, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    )
  })

const conformance = (...args) => conformanceOf([bundled("apps/cli/src/bin/ptyard.ts")], ...args)

const moduleWith = (name, source) => {
  const path = join(folder, name)
  writeFileSync(path, source)
  return path
}

it("says what a faulty driver did wrong, and exits with 1", async () => {
  // From the sources, since a driver that is built on the fake needs the suite's own copy of it.
  const { status, stdout } = await conformanceOf(
    ["--import", "tsx", "apps/cli/src/bin/ptyard.ts"],
    "--driver",
    "apps/cli/test/deafDriver.ts",
    "--only",
    "size: has",
  )
  expect(stdout.split("\n")).toEqual([
    "pass  size: has its size from the program's first instruction",
    expect.stringMatching(
      /^FAIL {2}size: has the new size .* expected "47 133", but got "24 80"\. Likely cause: .*TIOCSWINSZ/,
    ),
    "1 passed, 1 failed",
    "",
  ])
  expect(status).toBe(1)
})

it("prints JSON for a driver given by name", async () => {
  const { status, stdout } = await conformance("--driver", "script", "--only", "reports death by", "--json")
  expect(JSON.parse(stdout)).toMatchObject({
    driver: "script",
    capabilities: { exactSignals: false },
    passed: 1,
    failed: 0,
    cases: [{ behaviour: "exit", without: "exactSignals", passed: true }],
  })
  expect(status).toBe(0)
})

it.each([
  ["an unknown driver", () => ["--driver", "nodepty"], /must be one of auto, .*There is no nodepty/],
  ["a module that throws", () => ["--driver", moduleWith("a.mjs", "throw new Error('oops')")], /loaded \(oops\)/],
  ["a module with no layer", () => ["--driver", moduleWith("b.mjs", "export default 1")], /must be a Layer/],
  ["a filter that matches nothing", () => ["--driver", "fake", "--only", "zebra"], /No case has "zebra"/],
])("refuses %s in one line", async (_, args, message) => {
  const { status, stdout, stderr } = await conformance(...args())
  expect([status, stdout, stderr.trimEnd().split("\n")]).toEqual([1, "", [expect.stringMatching(message)]])
})
