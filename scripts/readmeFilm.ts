// Makes the README's film, docs/demo.gif, with the built command: `pnpm build`, then `node --import tsx` this file.
// Every command in it really runs, in a shell that `ptyard start --record` records. The comments and the pace are staged.
import { execFileSync } from "node:child_process"
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { setTimeout as pause } from "node:timers/promises"
import { connect } from "@ptyard/embed"
import { root } from "./workspace.js"

/** Each is a comment that says what happens, and then its commands. */
const scenes = [
  ["# Start a server. This returns when its port is open.", "ptyard start web --port 4321 -- node server.js"],
  [
    "# Run a command in a shell that stays, and get its status.",
    "ptyard start sh",
    "ptyard exec sh 'curl localhost:4321'",
  ],
  [
    "# It returns at a question too, with no sleep and no pattern.",
    "ptyard exec sh 'rm -vi old.log'",
    "ptyard send sh y",
  ],
  ["# Both are still there, for you or your agent.", "ptyard list"],
]

const pace = { keyMs: 30, commentMs: 900, enterMs: 350, readMs: 1_300 }

const grey = (comment = ""): string => `\x1b[0;38;5;247m${comment}\r\n`

const server = `require("node:http")
  .createServer((_, response) => response.end("Hello from the server\\n"))
  .listen(4321, "127.0.0.1", () => console.log("listening on \\x1b[36mhttp://localhost:4321\\x1b[m"))
`

const home = mkdtempSync(join(tmpdir(), "ptyard-film-"))
const [project, bin, cast] = [join(home, "shop"), join(home, "bin"), join(home, "demo.cast")]
for (const folder of [project, bin]) mkdirSync(folder)
symlinkSync(join(root, "dist/bin/ptyard.js"), join(bin, "ptyard"))
writeFileSync(join(project, "server.js"), server)
writeFileSync(join(project, "old.log"), "GET /\n")
writeFileSync(join(home, ".bashrc"), "PS1='$ '\n")

const env = { PATH: `${bin}:${process.env.PATH}`, HOME: home, SHELL: "/bin/bash", LANG: "C.UTF-8" }
const daemons = { camera: join(home, "camera"), stage: join(home, "stage") }
const ptyard = (daemon: string, ...args: Array<string>) =>
  execFileSync(join(bin, "ptyard"), args, { cwd: project, env: { ...env, PTYARD_HOME: daemon } })

try {
  const options = ["--cols", "85", "--rows", "25", "--record", cast, "--until", "input"]
  // The prompt leaves the pen bold for what is typed, and PS0 puts it back for the output.
  const variables = [`PTYARD_HOME=${daemons.stage}`, String.raw`PS1=\[\e[0;32m\]❯ \[\e[0;1m\]`, String.raw`PS0=\e[m`]
  const shellLine = ["env", "-u", "PTYARD_TERMINAL", ...variables, "bash", "--norc"]
  // The first comment is the first output, so that a viewer who has paused GIFs still sees something.
  const opening = ["sh", "-c", 'printf %s "$0"; exec "$@"', grey(scenes[0]?.[0])]
  ptyard(daemons.camera, "start", "film", ...options, "--", ...opening, ...shellLine)
  const shell = await (await connect({ home: daemons.camera, project })).get("film")
  for (const [index, [comment, ...commands]] of scenes.entries()) {
    if (index > 0) await shell.annotate(`\r\x1b[K\r\n${grey(comment)}\x1b[0;32m❯ \x1b[0;1m`)
    await pause(pace.commentMs)
    for (const command of commands) {
      for (const text of command) await Promise.all([shell.type({ text }), pause(pace.keyMs)])
      await pause(pace.enterMs)
      await shell.type({ keys: ["Enter"] })
      await shell.expect({ screen: { pattern: "^❯ $" } })
      await pause(pace.readMs)
    }
  }
  ptyard(daemons.camera, "render", cast, "--output", join(root, "docs/demo.gif"), "--max-pause", "1.3")
} finally {
  for (const daemon of Object.values(daemons)) ptyard(daemon, "daemon", "stop", "--force")
  rmSync(home, { recursive: true })
}
