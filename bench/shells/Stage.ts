import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { statusOf, waitFor } from "@ptyard/core/internal"
import type { Input, Session, Yard } from "ptyard"
import { peer } from "../../scripts/peers.js"

/** Programs that write down what really happened to them, where ptyard cannot have a say. */
const witnesses = {
  /** `t ID CODE [SECONDS]` exits with that code. Any other arguments mean that two lines were joined. */
  t: 'echo "$1 $2" >>"$TRUTH"; [ $# -le 3 ] || echo "joined $*" >>"$TRUTH"; sleep "${3-0}"; printf "out $1$END"; exit "$2"',
  /** `ask ID CODE` asks a question first, and writes down the answer. */
  ask: 'printf "Delete %s? [y/n] " "$1"; read -r answer; echo "$1 $2" >>"$TRUTH"; echo "answer $answer" >>"$TRUTH"; exit "$2"',
}

const rcFiles = {
  ".bashrc": "PS1='\\[\\e[32m\\]\\w\\[\\e[m\\]\\n\\$ '; PROMPT_COMMAND='true'",
  ".zshrc": "PROMPT='%F{blue}%~%f %# '; RPROMPT='%?'; precmd() { true }",
}

/** One shell in a home of its own, which is called as `ptyard send` and `ptyard exec` call it. */
export class Stage {
  private constructor(
    readonly session: Session,
    private readonly home: string,
  ) {}

  static async open(yard: Yard, shell: string, endsOutputWith: string): Promise<Stage> {
    const home = mkdtempSync(join(tmpdir(), "ptyard-history-"))
    for (const [name, script] of Object.entries(witnesses))
      writeFileSync(join(home, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 })
    for (const [name, text] of Object.entries({ ...rcFiles, truth: "" })) writeFileSync(join(home, name), text)
    // Without this folder, fish starts by reading every man page.
    mkdirSync(join(home, ".local/share/fish/generated_completions"), { recursive: true })
    const PATH = [home, dirname(peer("fish")), process.env.PATH].join(":")
    const env = { HOME: home, PATH, TRUTH: join(home, "truth"), END: endsOutputWith, LESSHISTFILE: "-" }
    return new Stage(await yard.spawn({ command: shell, cwd: home, env, shellIntegration: true }), home)
  }

  /** The exit status that the command would give. */
  async status(input: Input, as = "first"): Promise<number> {
    const wait = waitFor({ timeoutMs: 120_000 }, "input")
    return statusOf(await this.session.send(input, { ...wait, as }), { wait, hasCondition: false })
  }

  get truth(): ReadonlyArray<string> {
    return readFileSync(join(this.home, "truth"), "utf8").split("\n").slice(0, -1)
  }

  async close(): Promise<void> {
    await this.session.kill()
    await this.session.remove()
    rmSync(this.home, { recursive: true, force: true })
  }
}
