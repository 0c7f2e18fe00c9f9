// bubblewrap is what Claude Code's sandbox and Codex's are made of, on Linux.
import { spawn } from "node:child_process"
import { expect, it } from "vitest"
import { peer } from "../../../../scripts/peers.js"
import { outcome, ptyardLine } from "../cli.js"
import { user } from "./rig.js"

it("neither starts a terminal that would end with the sandbox, nor one outside it unless that is allowed", async () => {
  const { run, runWith, listed, env, directory } = user()
  const sandboxed = (...options: Array<string>) => {
    const sandbox = ["--bind", "/", "/", "--dev", "/dev", "--unshare-pid", "--die-with-parent", ...options]
    const args = [...sandbox, ...ptyardLine, "start", "inside", "--no-wait", "--", "cat"]
    return outcome(spawn(peer("bwrap"), args, { env, cwd: directory }))
  }
  const refusal = (cause: string) => ({
    stdout: "",
    stderr: expect.stringMatching(`${cause}.*ptyard mcp.*Claude Code.*Codex`),
    status: 125,
  })
  expect(await sandboxed()).toEqual(refusal("No terminal would stay"))
  expect(await sandboxed("--proc", "/proc")).toEqual(refusal("No terminal would stay"))

  await run("start", "outside", "--no-wait", "--", "cat")
  expect(await sandboxed("--setenv", "PTYARD_OTHER_NAMESPACES", "allow")).toEqual(refusal("different sandboxes"))
  expect(await listed()).toMatchObject([{ name: "outside" }])

  await run("daemon", "stop", "--force")
  await runWith({ env: { PTYARD_OTHER_NAMESPACES: "allow" } }, "list")
  expect(await sandboxed()).toEqual({ stdout: "", stderr: "", status: 0 })
})
