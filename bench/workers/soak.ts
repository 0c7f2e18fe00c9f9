// soak DRIVER COUNT: sessions with random sizes, pauses, resizes, kills and interruptions, 16 at once.
// It throws at the first wrong byte, or if anything is left. Its figure is the heap's growth after the first fifth.
import assert from "node:assert/strict"
import { createHash, randomUUID } from "node:crypto"
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { setTimeout as delay } from "node:timers/promises"
import { isDeepStrictEqual } from "node:util"
import type { Owner, Session } from "ptyard"
import { collectGarbage, inYard } from "./host.js"

const [driver, count] = process.argv.slice(2)
const atOnce = 16
const folder = mkdtempSync(join(tmpdir(), "ptyard-soak-"))
process.env.TMPDIR = folder
const marker = randomUUID()

/** Every byte value, in no order. */
const content = createHash("shake256", { outputLength: 400_000 }).update("soak").digest()
const text = Buffer.from(content.toString("base64").replace(/.{70}/g, "$&\r\n"))
writeFileSync(join(folder, "bytes"), content)
writeFileSync(join(folder, "text"), text)

/** What one session does follows from its number alone, so a failure can be run again. */
const planOf = (index: number) => {
  const dice = createHash("sha256").update(String(index)).digest()
  const roll = (slot: number, sides: number): number => dice.readUInt32BE(slot * 4) % sides
  return {
    length: roll(0, 10) === 0 ? roll(1, content.length) : roll(1, 10_000),
    live: roll(2, 4) === 0,
    fate: (["kill", "interrupt", "leave a child"] as const)[roll(3, 12)],
    afterMs: roll(4, 40),
    pauses: roll(5, 4) === 0,
    resize: roll(6, 4) === 0 ? { cols: 1 + roll(7, 200), rows: 1 + roll(4, 60) } : undefined,
  }
}

const readAll = async (session: Session, pauses: boolean): Promise<Buffer> => {
  const chunks: Array<Uint8Array> = []
  for await (const chunk of session.bytes()) if (chunks.push(chunk) % 8 === 1 && pauses) await delay(5)
  return Buffer.concat(chunks)
}

const runSession = async (owner: Owner, index: number): Promise<void> => {
  const { length, live, fate, afterMs, pauses, resize } = planOf(index)
  const child = fate === "leave a child" ? "trap '' HUP; sleep 600 &" : ""
  const script = `stty raw -echo; ${child} exec head -c ${length} ${live ? "text" : "bytes"}`
  const signal = fate === "interrupt" ? AbortSignal.timeout(afterMs) : undefined
  const name = `s${index}`
  const options = {
    name,
    cwd: folder,
    env: { SOAK: marker },
    screen: live ? "live" : "off",
    tap: true,
    signal,
  } as const
  const session = await owner.spawn({ command: "sh", args: ["-c", script], ...options }).catch((error) => {
    if (error !== signal?.reason) throw error
  })
  // The abort may have come just as the spawn succeeded.
  if (session === undefined)
    return owner.get(name).then(
      (late) => late.remove(),
      () => {},
    )

  const [output] = await Promise.all([
    readAll(session, pauses),
    resize && session.resize(resize),
    fate === "kill" && delay(afterMs).then(session.kill),
  ])
  const { status, exitCode } = await session.info()
  const expected = (live ? text : content).subarray(0, status === "killed" ? output.length : length)
  assert(output.equals(expected), `Session ${index} gave ${output.length} bytes for ${length}, or wrong ones`)
  assert(status === "killed" || exitCode === 0, `Session ${index} is ${status}, with ${exitCode}`)
  await session.remove()
}

const markedProcesses = (): Array<string> =>
  readdirSync("/proc").filter((pid) => {
    try {
      return readFileSync(`/proc/${pid}/environ`, "latin1").includes(marker)
    } catch {
      return false
    }
  })

await inYard(driver, { maxSessions: atOnce, maxOutput: 50_000, history: "disk" }, async (yard, daemon) => {
  let next = 0
  const holdings = () => ({
    descriptors: ["self", daemon?.pid ?? "self"].map((pid) => readdirSync(`/proc/${pid}/fd`).length),
    files: readdirSync(folder, { recursive: true }).sort(),
    processes: markedProcesses(),
  })
  const runUntil = async (last: number): Promise<number> => {
    const worker = async (): Promise<void> => {
      while (next < last) {
        await using owner = yard.forOwner(`owner ${next}`)
        for (let turn = 0; turn < 10 && next < last; turn++) await runSession(owner, next++)
      }
    }
    await Promise.all(Array.from({ length: atOnce }, worker))
    // The other end of a link closes a moment after ours.
    await delay(1_000)
    collectGarbage()
    return process.memoryUsage().heapUsed / 1_048_576
  }

  const early = await runUntil(Number(count) / 5)
  const held = holdings()
  const late = await runUntil(Number(count))
  const left = () => {
    const { descriptors, ...rest } = holdings()
    return { ...rest, descriptors: descriptors.map((open, at) => Math.max(0, open - (held.descriptors[at] ?? 0))) }
  }
  const nothing = { descriptors: [0, 0], files: held.files, processes: [] }
  // On a crowded machine a supervisor may take longer to let go.
  for (let looks = 0; looks < 600 && !isDeepStrictEqual(left(), nothing); looks++) await delay(50)
  assert.deepEqual(left(), nothing)
  await Promise.all(Array.from({ length: atOnce }, () => yard.spawn({ command: "cat" })))
  return { value: late - early, also: { early, late } }
}).finally(() => rmSync(folder, { recursive: true }))
