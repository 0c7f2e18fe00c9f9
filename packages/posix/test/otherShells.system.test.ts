// What we give to `sh` must also work where that is bash, as on macOS and Fedora, or busybox, as on Alpine.
import { spawnSync } from "node:child_process"
import { describe, expect, it } from "vitest"
import { peer } from "../../../scripts/peers.js"
import prelude from "../../driver-script/src/prelude.sh.generated.js"
import { raise } from "../../testing/src/conformance/steps/life.js"
import { render } from "../../testing/src/conformance/steps/Step.js"

/** Descriptors 3 and 12 stand for those that a host inherited. */
const stdio = Array.from({ length: 13 }, (_, fd) => (fd <= 3 || fd === 12 ? "pipe" : "ignore"))

describe.each([
  ["bash", () => "/bin/bash", []],
  ["busybox", () => peer("busybox"), []],
  ["dash", () => "/bin/dash", ["12"]],
])("where sh is %s", (_, shell, left) => {
  const run = (script: string) => spawnSync(shell(), ["-c", script], { argv0: "sh", encoding: "utf8", stdio })

  it("the script driver closes every inherited descriptor that the shell can name", () => {
    const { stdout, stderr } = run(`${prelude}
become /bin/dash -c 'ls /proc/$$/fd; true'`)
    expect([stdout.match(/^(1|3|12)$/gm), stderr]).toEqual([["1", ...left], ""])
  })

  it("the conformance suite's program dies of its own SIGQUIT", () =>
    expect(run(`ulimit -c 0\n${render([raise("SIGQUIT")])}\nexit 0`).signal).toBe("SIGQUIT"))
})
