// Kills a daemon again and again, while its terminals start, print, end, restart and go. Then every record must open.
import assert from "node:assert/strict"
import { createHash } from "node:crypto"
import { readFileSync } from "node:fs"
import { setTimeout as delay } from "node:timers/promises"
import { connect, type Owner, type Session } from "ptyard"
import { builtPtyard, type OwnDaemon, withDaemon } from "./daemon.js"

const startsEachRound = 12

/** Each counts from 1: in a flood, slowly, a little and then not at all, and until it ends. */
const programs = [
  "seq 400000; read never",
  "n=0; while :; do n=$((n + 1)); echo $n; sleep 0.02; done",
  "seq 30; read never",
  "seq 3000; exit 3",
]

const roll = (seed: string, sides: number): number => createHash("sha256").update(seed).digest().readUInt32BE() % sides

const isAlive = (pid: number): boolean => {
  try {
    return !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, "utf8"))
  } catch {
    return false
  }
}

/** The terminals whose start has been confirmed, each with how many lines it had a second before the last kill. */
type Promised = Map<string, number>

/** How many records have been read, and how many of those said that they were cut short. */
interface Tally {
  opened: number
  cut: number
}

/** Gives whether the record said that it was cut short. A restart counts from 1 again. */
const check = async (session: Session, atLeast: number): Promise<boolean> => {
  let [previous, isCut, total] = [0, false, 0]
  for (let offset: number | undefined = 0; offset !== undefined; ) {
    const page = await session.lines({ offset, limit: 100_000 })
    assert.equal(page.dropped, 0, session.id)
    for (const [index, { text }] of page.lines.entries()) {
      const next = String(previous + 1)
      const isRunsLast = (page.lines[index + 1]?.text ?? "1") === "1"
      isCut = text.startsWith("[ptyard:")
      const isRight = text === next || text === "1" || isCut || (isRunsLast && next.startsWith(text))
      assert(isRight, `${session.id} has ${JSON.stringify(text)} after ${previous}`)
      previous = Number(text)
    }
    ;[offset, total] = [page.nextOffset, page.total]
  }
  assert(total >= atLeast, `${session.id} has ${total} lines, and had ${atLeast} a second before the kill`)
  return isCut
}

/** Starts, restarts and removes terminals until the daemon is gone. It never starts another daemon. */
const churn = async (owner: Owner, round: number, promised: Promised, found: ReadonlyArray<Session>): Promise<void> => {
  for (let index = 0; index < startsEachRound; index++) {
    const [name, old] = [`t${round}-${index}`, found[index]]
    await owner.spawn({ name, command: "sh", args: ["-c", programs[roll(name, programs.length)] ?? ""] })
    promised.set(name, 0)
    if (old !== undefined && roll(`${name} again`, 4) === 0) await old.restart()
    else if (old !== undefined && promised.delete(old.id)) await old.remove()
    await delay(roll(`${name} pause`, 300))
  }
}

const crashOnce = async (
  { cwd, env, ptyard }: OwnDaemon,
  round: number,
  promised: Promised,
  tally: Tally,
): Promise<void> => {
  const place = { project: cwd, home: env.PTYARD_HOME }
  const reader = await connect({ ...place, command: builtPtyard })
  // Records alone do not keep a daemon, and reading them may take a busy machine longer than it lingers.
  await reader.spawn({ name: "anchor", command: "true", replaceFinished: true })
  const infos = (await reader.list()).filter(({ id }) => id !== "anchor")
  for (const name of promised.keys())
    assert(
      infos.some(({ id }) => id === name),
      `${name} has no record`,
    )
  const found = await Promise.all(infos.map(({ id }) => reader.get(id)))
  for (const session of found) if (await check(session, promised.get(session.id) ?? 0)) tally.cut++
  tally.opened += found.length
  for (const session of found.splice(0, Math.max(0, found.length - startsEachRound))) {
    promised.delete(session.id)
    await session.remove()
  }

  const { pid: daemon } = JSON.parse(await ptyard("daemon", "status", "--json"))
  const owner = await connect({ ...place, command: ["false"] })
  let isKilled = false
  const handles = await Promise.all(found.map(({ id }) => owner.get(id)))
  const churning = churn(owner, round, promised, handles).catch((error) => assert(isKilled, error))
  await delay(roll(`${round}`, 1_500))
  const running = (await owner.list()).filter(({ id, status }) => status === "running" && promised.has(id))
  for (const { id } of running) {
    const { total } = await (await owner.get(id)).lines({ offset: -1 })
    promised.set(id, total)
  }
  await delay(1_000)
  isKilled = true
  process.kill(daemon, "SIGKILL")
  await churning
  const pids = [daemon, ...running.flatMap(({ pid }) => pid ?? [])]
  for (const deadline = Date.now() + 60_000; pids.some(isAlive); await delay(50))
    assert(Date.now() < deadline, `Processes are left: ${pids.filter(isAlive)}`)
}

/** Throws at the first record that is missing, wrong or too short. */
export const soakCrashes = (kills: number): Promise<Tally> =>
  withDaemon(async (daemon) => {
    const promised: Promised = new Map()
    const tally = { opened: 0, cut: 0 }
    // Each round begins by reading what the last kill left.
    for (let round = 0; round <= kills; round++) await crashOnce(daemon, round, promised, tally)
    return tally
  })
