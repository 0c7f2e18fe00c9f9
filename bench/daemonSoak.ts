// Twenty clients keep 200 terminals open in one daemon, and replace them one by one. Real commands type into some of
// them and watch some, and are killed at random.
import assert from "node:assert/strict"
import { spawn } from "node:child_process"
import { createHash } from "node:crypto"
import { once } from "node:events"
import { existsSync, readdirSync } from "node:fs"
import { join } from "node:path"
import { createInterface } from "node:readline"
import { text } from "node:stream/consumers"
import { setTimeout as delay } from "node:timers/promises"
import { spawn as spawnInTerminal } from "node-pty"
import { connect, type Owner, type Session } from "ptyard"
import { ptyardBin, root } from "./contenders.js"
import { type OwnDaemon, withDaemon } from "./daemon.js"

const clients = 20
const terminalsEach = 10
const program = 'stty -echo; echo ready; while read n; do seq "$n"; echo "end $n"; done'

/** What happens to a terminal follows from its name alone. */
const planOf = (name: string) => {
  const dice = createHash("sha256").update(name).digest()
  const roll = (slot: number, sides: number): number => dice.readUInt32BE(slot * 4) % sides
  return {
    count: 1 + roll(0, 3_000),
    size: { cols: 20 + roll(1, 180), rows: 1 + roll(2, 60) },
    // To start a command costs several times as much as all else that a terminal goes through.
    isAskedByCommand: roll(7, 8) === 0,
    killsSend: roll(3, 2) === 0,
    afterMs: roll(4, 1_500),
    onlooker: (["attach", "read", "wait"] as const)[roll(5, 48)],
    killsProgram: roll(6, 8) === 0,
  }
}

const outputFor = (count: number): string =>
  `ready\n${Array.from({ length: count }, (_, index) => `${index + 1}\n`).join("")}end ${count}\n`

/** Types a line, and gives whether the command that did so was killed. If so, the line may or may not have been entered. */
const ask = async ({ cwd, env }: OwnDaemon, session: Session): Promise<boolean> => {
  const name = session.id
  const { count, isAskedByCommand, killsSend, afterMs } = planOf(name)
  // A pattern is tested on an unfinished line too, so it must not match the start of this one.
  const pattern = `^end ${count}$`
  if (!isAskedByCommand) {
    const { match } = await session.send({ text: `${count}\n` }, { pattern, timeoutMs: 600_000 })
    assert.equal(match, `end ${count}`, name)
    return false
  }
  const args = ["send", name, "--text", `${count}\n`, "--pattern", pattern, "--whole", "--timeout", "600"]
  const command = spawn(process.execPath, [ptyardBin, ...args], { cwd, env })
  const killer = killsSend ? setTimeout(() => command.kill("SIGKILL"), afterMs) : undefined
  const [printed, said, [status, signal]] = await Promise.all([
    text(command.stdout),
    text(command.stderr),
    once(command, "exit"),
  ])
  clearTimeout(killer)
  if (signal === null)
    assert(status === 0 && printed === outputFor(count), `send ${name} gave ${status}, or wrong text: ${said}`)
  return signal !== null
}

/** A command that would last as long as the program, on a terminal that nobody reads. Gives whether one was killed. */
const lookOn = async ({ cwd, env }: OwnDaemon, name: string): Promise<boolean> => {
  const { onlooker, afterMs } = planOf(name)
  if (onlooker === undefined) return false
  const options = { attach: ["--read-only"], read: ["--follow"], wait: ["--timeout", "600"] }[onlooker]
  const command = spawnInTerminal(process.execPath, [ptyardBin, onlooker, name, ...options], { cwd, env })
  const exit = new Promise<{ signal?: number }>((resolve) => command.onExit(resolve))
  command.pause()
  await delay(2 * afterMs)
  command.kill("SIGKILL")
  command.resume()
  assert.equal((await exit).signal, 9, `${onlooker} ${name} ended by itself`)
  return true
}

/** Gives the number of commands that were killed. */
const finish = async (daemon: OwnDaemon, session: Session): Promise<number> => {
  const [{ count, size, killsProgram }, { pid }] = [planOf(session.id), await session.info()]
  await session.resize(size)
  const killed = await Promise.all([ask(daemon, session), lookOn(daemon, session.id)])
  const [sendWasKilled] = killed
  if (killsProgram) await session.kill()
  else {
    await session.endInput()
    assert.equal((await session.exit()).exitCode, 0)
  }
  const output = (await session.read()).text.replaceAll("\r\n", "\n")
  if (sendWasKilled && killsProgram) assert(outputFor(count).startsWith(output.replace(/\r$/, "")), session.id)
  else if (!sendWasKilled || output !== "ready\n") assert.equal(output, outputFor(count), session.id)
  await session.remove()
  assert(!existsSync(`/proc/${pid}`), `process ${pid} is left`)
  return killed.filter(Boolean).length
}

const begin = async (owner: Owner, index: number): Promise<Session> => {
  const session = await owner.spawn({ name: `t${index}`, command: "sh", args: ["-c", program] })
  await session.expect({ pattern: "ready", timeoutMs: 600_000 })
  return session
}

/** Runs the terminals numbered `first` up to `end`, and gives the number of commands that were killed. */
const runAll = async (daemon: OwnDaemon, first: number, end: number): Promise<number> => {
  let [next, killed] = [first, 0]
  const openPool = async () => {
    const owner = await connect({ project: daemon.cwd, home: daemon.env.PTYARD_HOME })
    return { owner, open: await Promise.all(Array.from({ length: terminalsEach }, () => begin(owner, next++))) }
  }
  const pools = await Promise.all(Array.from({ length: clients }, openPool))
  await Promise.all(
    pools.map(async ({ owner, open }) => {
      for (let session = open.shift(); session !== undefined; session = open.shift()) {
        if (next < end) open.push(await begin(owner, next++))
        const count = await finish(daemon, session)
        killed += count
      }
      // An owner holds a connection for its read position.
      await owner.close()
    }),
  )
  return killed
}

/** Starts the daemon as a child that can be asked for its heap. */
const startWatched = async ({ env }: OwnDaemon) => {
  const args = ["--expose-gc", "--require", join(root, "bench/reportHeap.cjs"), ptyardBin, "daemon", "run"]
  const child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "ignore"] })
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
  assert(!(await lines.next()).done, "The daemon did not start")
  return async () => {
    // The other end of a connection closes a moment after ours.
    await delay(1_000)
    child.kill("SIGUSR2")
    const heap = Number((await lines.next()).value)
    const descriptors = readdirSync(`/proc/${child.pid}/fd`).length
    return { heap, holdings: { descriptors, files: readdirSync(env.PTYARD_HOME, { recursive: true }).sort() } }
  }
}

/** The daemon's heap is in MB: after a fifth of the terminals, or 200 if that is more, and at the end. */
export interface Soaked {
  readonly terminals: number
  readonly killed: number
  readonly early: number
  readonly late: number
}

/** Throws at the first wrong byte, or if anything is left. */
export const soakDaemon = (count: number): Promise<Soaked> =>
  withDaemon(async (daemon) => {
    const look = await startWatched(daemon)
    const atOnce = clients * terminalsEach
    const fifth = Math.max(Math.floor(count / 5), atOnce)
    const terminals = Math.max(count, fifth + atOnce)
    let killed = await runAll(daemon, 0, fifth)
    const early = await look()
    killed += await runAll(daemon, fifth, terminals)
    const late = await look()
    assert.deepEqual(late.holdings, early.holdings)
    assert.equal(await daemon.ptyard("list", "--json"), "[]\n")
    return { terminals, killed, early: early.heap, late: late.heap }
  })
