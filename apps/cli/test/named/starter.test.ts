// Nothing about who started the daemon shows in a terminal, or in the daemon's fate.
import { spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import { mkdirSync, readdirSync, readlinkSync, realpathSync, rmSync } from "node:fs"
import { createServer } from "node:net"
import { getPriority } from "node:os"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { openYard } from "../../../../packages/embed/test/rig.js"
import { outcome, ptyardLine } from "../cli.js"
import { personIn } from "./person.js"
import { eventually, isRunning, user, userOfFile } from "./rig.js"

const shared = userOfFile()

/** Runs a script in which "$@" is ptyard. */
const inShell = ({ env, directory }, script: string, before: Array<string> = []) => {
  const [program, ...args] = [...before, "bash", "-c", script, "bash", ...ptyardLine]
  return outcome(spawn(program, args, { env, cwd: directory, stdio: ["ignore", "pipe", "pipe"] }))
}

it("outlives the session that started it, and keeps none of that caller's settings, files or terminal", async () => {
  const { run, root, env, directory, status } = shared
  const [TMPDIR, lock] = [join(root, "tmp"), join(root, "lock")]
  mkdirSync(TMPDIR)
  const settings = "echo $(umask) $(nice) $(ulimit -St) $(ulimit -Sn) [$TMUX]"
  const script = `umask 000; ulimit -St 900; ulimit -Sn 300; exec 200>${lock}; flock 200
    "$@" start first --until input -- sh -c '${settings}; cat'; echo started; read never`
  const yard = await openYard()
  const args = ["-c", script, "bash", ...ptyardLine]
  const first = await yard.spawn({ command: "bash", args, cwd: directory, env: { ...env, TMPDIR, TMUX: "1" } })
  const { text } = await first.expect({ pattern: "started", until: "input", timeoutMs: 60_000 })
  expect(text).toContain(`0000 ${getPriority()} 900 300 []`)
  const { pid } = await status()
  await yard.close()
  rmSync(TMPDIR, { recursive: true })

  expect([isRunning(pid), spawnSync("flock", ["--nonblock", lock, "true"]).status]).toEqual([true, 0])
  const later = `umask 077; ulimit -Sn 500; nice -n 40 "$@" start later --until exit -- sh -c '${settings}'; true`
  expect((await inShell(shared, later)).stdout).toBe("0077 19 unlimited 500 []\n")
  await run("start", "sh", "--no-wait")
  expect([(await run("send", "sh", "(exit 3)")).status, (await run("send", "first", "a")).status]).toEqual([3, 0])
})

it("is not started under a hard limit that it cannot shed, and the refusal names that", async () => {
  const withoutPrivilege = process.getuid() === 0 ? ["setpriv", "--bounding-set", "-sys_resource"] : []
  expect(await inShell(user(), 'ulimit -t 200; "$@" start dev', withoutPrivilege)).toMatchObject({
    stderr: expect.stringContaining("a hard limit on CPU time (ulimit -t is 200)"),
    status: 125,
  })
})

it("ends what an earlier run left before its name is used again, but not for a command that is mistyped", async () => {
  const { run } = shared.project()
  const leaving = ["--until", "exit", "--", "sh", "-c", "trap '' HUP; sleep 600 & echo $!"]
  const child = Number((await run("start", "job", ...leaving)).stdout)
  expect([(await run("start", "job", "--", "no-such-program")).status, isRunning(child)]).toEqual([125, true])
  expect([(await run("start", "job", "--no-wait", "--", "cat")).status, isRunning(child)]).toEqual([0, false])
})

it("leads a running program to the ssh agent of the latest attach, and restarts with the caller's login", async () => {
  const project = shared.project()
  const login = async (number: number) => {
    const env = {
      ...shared.env,
      SSH_AUTH_SOCK: join(shared.root, `agent-${number}`),
      DISPLAY: `:${number}`,
      N: `${number}`,
    }
    const agent = createServer().listen(env.SSH_AUTH_SOCK)
    onTestFinished(() => void agent.close())
    await once(agent, "listening")
    return { env }
  }
  const [first, second, third] = await Promise.all([1, 2, 3].map(login))
  const program = ["--until", "input", "--", "sh", "-c", "echo $SSH_AUTH_SOCK $DISPLAY $N; cat"]
  const [link] = (await project.runWith(first, "start", "dev", ...program)).stdout.split(" ")
  expect(realpathSync(link)).toBe(first.env.SSH_AUTH_SOCK)
  await (await personIn(second, project, "attach", "dev")).sees(":1")
  expect(realpathSync(link)).toBe(second.env.SSH_AUTH_SOCK)
  expect((await project.runWith(third, "restart", "dev", "--until", "input")).stdout).toBe(`${link} :3 1\n`)
  rmSync(link)
  await eventually(() => expect(readlinkSync(link)).toBe(third.env.SSH_AUTH_SOCK))
  await project.run("kill", "dev")
  expect(readdirSync(shared.home).map((name) => join(shared.home, name))).not.toContain(link)
})
