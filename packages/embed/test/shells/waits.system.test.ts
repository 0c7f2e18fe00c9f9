import { readdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { presets } from "ptyard"
import { describe, expect, it } from "vitest"
import { peer } from "../../../../scripts/peers.js"
import { openYard, scratch } from "../rig.js"

const shells = {
  bash: {
    command: () => "bash",
    rc: [".bashrc", `PS1='mine[$last]$ '; PROMPT_COMMAND='last=$?'; alias greet='echo hello'; unset HISTFILE`],
  },
  zsh: {
    command: () => peer("zsh"),
    rc: [".zshrc", `PS1='mine[%?]$ '; alias greet='echo hello'`],
  },
}

describe.each(Object.entries(shells))("%s", (_, { command, rc: [rc, content] }) => {
  const start = async () => {
    const home = scratch()
    writeFileSync(join(home, rc), content)
    const yard = await openYard(presets.agent)
    const session = await yard.spawn({ command: command(), env: { HOME: home } })
    const first = await session.wait({ until: "input" })
    return { home, session, first, type: (line, wait?) => session.send({ text: `${line}\n` }, wait) }
  }

  it("gives each command's exit code, with the user's rc file and prompt intact", async () => {
    const { home, first, type } = await start()
    expect(first).toMatchObject({ reason: "input", text: "mine[0]$ ", commandExit: undefined })
    expect(await type("greet")).toMatchObject({ text: "mine[0]$ greet\nhello\nmine[0]$ ", commandExit: 0 })
    expect(await type("(exit 7)")).toMatchObject({ text: expect.stringMatching(/mine\[7]\$ $/), commandExit: 7 })
    expect((await type("")).commandExit).toBeUndefined()
    expect((await type("no-such-cmd")).commandExit).toBe(127)
    expect((await type("true | false")).commandExit).toBe(1)
    expect(readdirSync(home)).toEqual([rc])
  })

  it("takes no mark from a program, which cannot see the nonce", async () => {
    const { type } = await start()
    expect((await type("env | grep -c PTYARD_SHELL")).text).toContain("\n0\n")
    expect((await type(String.raw`printf '\033]133;D;9\a\033]133;D;9;ptyard=\a'; cat`)).commandExit).toBeUndefined()
  })

  it("matches what a command prints, and not the command", async () => {
    const { type } = await start()
    expect((await type("echo FIN >/dev/null; sleep .2; echo FIN!", { pattern: "FIN" })).match).toBe("FIN!")
  })

  it("runs several lines as one paste", async () => {
    const { type } = await start()
    expect(await type("for n in 1 2\ndo echo n$n\ndone")).toMatchObject({
      text: expect.stringContaining("n1\nn2\n"),
      commandExit: 0,
    })
  })

  it("refuses a secret at its prompt, where it would be shown, run and saved", async () => {
    const { session } = await start()
    await expect(session.type({ secret: "hunter2" })).rejects.toMatchObject({ reason: "SecretRefused" })
    expect((await session.read()).text).not.toContain("hunter2")
  })
})
