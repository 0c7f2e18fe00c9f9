// The built package, as an embedder meets it.
import { execFile } from "node:child_process"
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { promisify } from "node:util"
import { build } from "esbuild"
import { afterAll, expect, it } from "vitest"
import { peer } from "../scripts/peers.js"
import { root } from "../scripts/workspace.js"

const run = async (file, ...args) => (await promisify(execFile)(file, args, { cwd: root })).stdout
const folder = mkdtempSync(join(tmpdir(), "ptyard-test-"))
afterAll(() => rmSync(folder, { recursive: true }))

it("loads with 128 descriptors, and has schemas that the user's Effect takes", async () => {
  const program = `import { open } from "ptyard"
    import { SessionInfo } from "ptyard/core"
    import { createRequire } from "node:module"
    const yard = await open()
    const { info } = await (await yard.spawn({ command: "true" })).wait()
    await yard.close()
    const Schema = createRequire(process.cwd() + "/")("effect/Schema")
    console.log(Schema.is(SessionInfo)(info), Schema.is(SessionInfo)({}))`
  const limited = ["-c", 'ulimit -n 128 && exec "$@"', "sh", process.execPath]
  expect(await run("sh", ...limited, "--input-type=module", "-e", program)).toBe("true false\n")
})

it("says which driver a bundle has fallen back to, and names bundling as the cause", async () => {
  const contents = `import { open } from "./dist/lib/embed/index.js"
    open().then(async (yard) => {
      const { text } = await (await yard.spawn({ command: "echo", args: ["hi"] })).wait()
      await yard.close()
      const refusal = await open({ driver: "node-pty" }).then((other) => other.close(), (error) => error.message)
      console.log(JSON.stringify({ driver: yard.driver, text, refusal }))
    })`
  const bundle = async (external) => {
    const outfile = join(folder, "app.cjs")
    await build({
      stdin: { contents, resolveDir: root },
      bundle: true,
      platform: "node",
      outfile,
      external,
      logLevel: "error",
    })
    return JSON.parse(await run(process.execPath, outfile))
  }
  expect(await bundle([])).toEqual({
    driver: "script",
    text: "hi",
    refusal: expect.stringContaining("--external:node-pty"),
  })

  mkdirSync(join(folder, "node_modules"))
  symlinkSync(join(root, "node_modules/node-pty"), join(folder, "node_modules/node-pty"))
  expect(await bundle(["node-pty"])).toEqual({ driver: "node-pty", text: "hi" })
})

it("passes the checks for every system on the path that macOS takes", async () => {
  const report = await run(
    "env",
    "PTYARD_PROCFS=0",
    process.execPath,
    "--test-reporter=tap",
    "test/anySystem.mjs",
  ).catch((error) => error.stdout)
  expect(report).toMatch(/# pass [1-9]\d*\n# fail 0\n# cancelled 0/)
})

it("has a workflow for other systems that actionlint accepts", async () => {
  expect(await run(peer("actionlint"), ".github/workflows/platforms.yml")).toBe("")
})
