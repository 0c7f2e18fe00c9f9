import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { describe, expect, it, onTestFinished } from "vitest"
import type { LocalDriverModule } from "../src/index.js"
import { drive } from "./drive.js"

const folderWith = (name: string, text: string) => {
  const folder = mkdtempSync(join(tmpdir(), "ptyard-test-"))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, name), text, { mode: 0o755 })
  return folder
}

/** What every local driver does alike, beyond the contract that the conformance suite checks. */
export const describeLaunching = ({ layer }: LocalDriverModule) =>
  describe("as a local driver", () => {
    const run = (effect) => Effect.runPromise(Effect.provide(Effect.scoped(effect), layer)) as Promise<any>
    const outputOf = (script: string, spec = {}) =>
      run(Effect.flatMap(drive(script, spec), ({ program, text }) => Effect.map(program.exit, text)))

    it("runs a file with no #! line as a shell script", async () => {
      const cwd = folderWith("plain", "echo plain $1\n")
      expect(await outputOf("", { command: "./plain", args: ["text"], cwd })).toBe("plain text\r\n")
    })

    it.each(["a=b", "-i"])("runs a program named %s", async (command) => {
      const PATH = folderWith(command, "#!/bin/sh\necho named\n")
      expect(await outputOf("", { command, args: [], env: { PATH } })).toBe("named\r\n")
    })

    it("names the missing interpreter of a script, and starts nothing", async () => {
      const cwd = folderWith("dos", "#!/bin/sh\r\n")
      expect(await run(Effect.flip(drive("", { command: "./dos", cwd })))).toMatchObject({
        reason: "NotExecutable",
        message: expect.stringContaining('"/bin/sh\\r"'),
      })
    })

    it("passes on variables that a shell would drop, change or act on", async () => {
      const env = {
        "a.b c": "1",
        IFS: "x",
        PWD: "/nowhere",
        BASH_ENV: "/none",
        V0: "${V1} \\n #",
        PATH: "/usr/bin:/bin",
      }
      const lines = (await outputOf("", { command: "env", args: [], env })).trimEnd().split("\r\n")
      expect(lines.filter((line) => !line.startsWith("PTYARD_MARK=")).sort()).toEqual(
        Object.entries(env)
          .map(([name, value]) => `${name}=${value}`)
          .sort(),
      )
    })

    const variables = (count: number) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`NAME_${n}`, "1"]))

    it.each([
      ["too many variables", { env: variables(400_000) }],
      ["too many arguments", { args: Array(800_000).fill("a") }],
      ["a variable that is too long with its name", { env: { NAME: "a".repeat(131_071) } }],
    ])("refuses %s, which would look like a program that failed", async (_, spec) => {
      expect(await run(Effect.flip(drive("", spec)))).toMatchObject({ _tag: "SpawnError", reason: "TooLarge" })
    })

    it("passes on all of many variables, or refuses them", async () => {
      const count = (env) =>
        outputOf("", { command: "env", args: [], env }).then((text) => text.match(/^NAME_/gm).length)
      expect(await count(variables(13_000))).toBe(13_000)
      expect(String(await count(variables(15_000)).catch(String))).toMatch(/^15000$|carries at most 14000 variables/)
    })

    it("keeps the terminal of a program that closes its standard streams", async () => {
      expect(await outputOf("exec <&- >&- 2>&-; sleep 0.2; echo back >/dev/tty")).toBe("back\r\n")
    })

    it("finds a daemon that is still starting when the program exits", async () => {
      const survives = Effect.gen(function* () {
        const { program } = yield* drive("trap '' HUP; setsid -f nice nice sleep 600")
        yield* program.exit
        return yield* program.hasSurvivors
      })
      const answers = await run(Effect.replicateEffect(Effect.scoped(survives), 40, { concurrency: 4 }))
      expect(answers).not.toContain(false)
    })
  })
