// Twenty clients keep 200 terminals open in one daemon, and replace them one by one. Commands are killed at random.
import assert from "node:assert/strict"
import { spawn } from "node:child_process"
import { once } from "node:events"
import { existsSync, readdirSync, readFileSync } from "node:fs"
import { text } from "node:stream/consumers"
import { connect, type Owner, type Session } from "ptyard"
import { builtPtyard, type OwnDaemon, withDaemon } from "./daemon.js"

const clients = 20
const terminalsEach = 10
const program = 'stty -echo; echo ready; while read n; do seq "$n"; echo "end $n"; done'

const randomUpTo = (most: number): number => 1 + Math.floor(Math.random() * most)

const answerTo = (count: number): string =>
  `${Array.from({ length: count }, (_, index) => `${index + 1}\n`).join("")}end ${count}\n`

/** Asks through a real command. If that is killed, the line may or may not have been entered. */
const ask = async ({ cwd, env }: OwnDaemon, name: string, count: number): Promise<"killed" | "answered"> => {
  const [node = "", ...rest] = builtPtyard
  const args = ["send", name, "--text", `${count}\n`, "--pattern", "^end", "--whole", "--timeout", "600"]
  const command = spawn(node, [...rest, ...args], { cwd, env, stdio: ["ignore", "pipe", "inherit"] })
  const killer = Math.random() < 0.25 ? setTimeout(() => command.kill("SIGKILL"), randomUpTo(1_500)) : undefined
  const [printed, [status, signal]] = await Promise.all([text(command.stdout), once(command, "exit")])
  clearTimeout(killer)
  if (signal !== null) return "killed"
  assert.deepEqual([status, printed], [0, `ready\n${answerTo(count)}`])
  return "answered"
}

const finish = async (daemon: OwnDaemon, session: Session): Promise<"killed" | "answered"> => {
  const [count, { pid }] = [randomUpTo(3_000), await session.info()]
  await session.resize({ cols: 20 + randomUpTo(180), rows: randomUpTo(60) })
  const outcome = await ask(daemon, session.id, count)
  await session.endInput()
  assert.equal((await session.exit()).exitCode, 0)
  const output = (await session.read()).text.replaceAll("\r\n", "\n")
  if (outcome === "answered" || output !== "ready\n") assert.equal(output, `ready\n${answerTo(count)}`)
  await session.remove()
  assert(!existsSync(`/proc/${pid}`), `process ${pid} is left`)
  return outcome
}

const begin = async (owner: Owner): Promise<Session> => {
  const session = await owner.spawn({ command: "sh", args: ["-c", program] })
  await session.expect({ pattern: "ready", timeoutMs: 600_000 })
  return session
}

/** Throws at the first wrong byte, or if anything is left. Memory is the daemon's resident size, in MB. */
export const soakDaemon = (count: number): Promise<{ killed: number; early: number; late: number }> =>
  withDaemon(async (daemon) => {
    await daemon.ptyard("start", "first", "--no-wait", "--", "cat")
    const { pid } = JSON.parse(await daemon.ptyard("daemon", "status", "--json"))
    const descriptors = (): number => readdirSync(`/proc/${pid}/fd`).length
    const memory = (): number => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1_024
    const descriptorsBefore = descriptors()
    const figures = { killed: 0, early: 0, late: 0 }

    const place = { project: daemon.cwd, home: daemon.env.PTYARD_HOME }
    const pools = await Promise.all(
      Array.from({ length: clients }, async () => {
        const owner = await connect(place)
        return { owner, open: await Promise.all(Array.from({ length: terminalsEach }, () => begin(owner))) }
      }),
    )
    let [started, finished] = [clients * terminalsEach, 0]
    const total = Math.max(count, started)
    await Promise.all(
      pools.map(async ({ owner, open }) => {
        for (let session = open.shift(); session !== undefined; session = open.shift()) {
          if (started++ < total) open.push(await begin(owner))
          if ((await finish(daemon, session)) === "killed") figures.killed++
          if (++finished === Math.floor(total / 5)) figures.early = memory()
        }
      }),
    )
    figures.late = memory()
    assert.deepEqual(JSON.parse(await daemon.ptyard("list", "--json")).length, 1)
    assert(descriptors() <= descriptorsBefore + 1, `${descriptors() - descriptorsBefore} descriptors are left`)
    return figures
  })
