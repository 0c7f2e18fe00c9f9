// pnpm soak [COUNT] [DRIVER…] runs 10,000 sessions, or COUNT, on each driver and through the `daemon`, and prints a Markdown table.
// It also kills a tenth as many `hosts` while they spawn, and a hundredth as many daemons (`crashes`), or COUNT if named.
// `shells` gives COUNT commands to random histories of shells, and checks each status against the truth.
// With no argument, it goes on to run the load tests at their full size.
import { spawnSync } from "node:child_process"
import { allDrivers, inWorker, root, runtimeOf } from "./contenders.js"
import { soakCrashes } from "./crashSoak.js"
import { soakDaemon } from "./daemonSoak.js"
import { orphansOfKilledHosts } from "./killedHosts.js"
import { playHistories } from "./shells/histories.js"

const [count = "10000", ...drivers] = process.argv.slice(2)

/** The compiler's own data still grows a little. A leak of 300 bytes a session would be more. */
const maxGrowthMb = 2

console.log("| Driver | Sessions | Seconds | Heap after a fifth | Heap at the end |\n|---|---|---|---|---|")
for (const driver of drivers.length > 0
  ? drivers.filter((name) => !["daemon", "crashes", "hosts", "shells"].includes(name))
  : allDrivers) {
  const start = performance.now()
  const { value, also } = await inWorker("soak", [driver, count], runtimeOf(driver))
  const seconds = Math.round((performance.now() - start) / 1_000)
  console.log(`| ${driver} | ${count} | ${seconds} | ${also?.early?.toFixed(1)} MB | ${also?.late?.toFixed(1)} MB |`)
  if (value > maxGrowthMb) process.exitCode = 1
}

if (drivers.length === 0 || drivers.includes("daemon")) {
  const start = performance.now()
  const { terminals, killed, early, late } = await soakDaemon(Number(count))
  const seconds = Math.round((performance.now() - start) / 1_000)
  const heaps = `${early.toFixed(1)} MB | ${late.toFixed(1)} MB`
  console.log(`| daemon, ${killed} commands killed | ${terminals} | ${seconds} | ${heaps} |`)
  if (late - early > maxGrowthMb) process.exitCode = 1
}

if (drivers.length === 0 || drivers.includes("crashes")) {
  const kills = drivers.length === 0 ? Math.ceil(Number(count) / 100) : Number(count)
  const { opened, cut } = await soakCrashes(kills)
  console.log(
    `\nAfter ${kills} kills of the daemon, all of ${opened} records opened. ${cut} said that a write was torn.`,
  )
}

if (drivers.length === 0 || drivers.includes("hosts")) {
  const hosts = drivers.length === 0 ? Math.ceil(Number(count) / 10) : Number(count)
  const orphans = await orphansOfKilledHosts(hosts)
  console.log(`\n${hosts} hosts, killed while they spawned, left ${orphans} orphans.`)
  if (orphans > 0) process.exitCode = 1
}

if (drivers.length === 0 || drivers.includes("shells")) {
  const { commands, unknown, faults } = await playHistories(Number(count))
  console.log(`\n${commands} shell commands had ${faults.length} faults. ${unknown} gave 123 behind a relay.`)
  for (const fault of faults) console.log(`\n${fault}`)
  if (faults.length > 0) process.exitCode = 1
}

if (process.argv.length === 2) {
  const args = ["--import", "tsx", "scripts/test.ts", "system", "--built", "load.system"]
  const env = { ...process.env, PTYARD_TEST_LONG: "1" }
  if (spawnSync(process.execPath, args, { cwd: root, env, stdio: "inherit" }).status !== 0) process.exitCode = 1
}
