// Runs before each test file. A worker takes one file after another, so that it loads Effect only once.
import { appendFileSync, readFileSync, statSync } from "node:fs"
import { setImmediate } from "node:timers/promises"
import { makeMethods } from "@effect/vitest"
import { afterAll, afterEach, it, vi } from "vitest"

// Our own modules start anew in each file, with their state and the hooks that they declare. Core's stay, since they
// are half of all, and read nothing of the environment. `vi.resetModules` cannot spare any.
const { moduleCache } = globalThis.__vitest_worker__
for (const [path, module] of moduleCache)
  if (!/\/(node_modules|packages\/core\/src)\//.test(path)) moduleCache.invalidateModule(module)
// A file that calls `layer` leaves `it.effect` and `it.scoped` bound to that layer.
makeMethods(it)

// If the last thing that Node has `stat`ed is a socket, its `realpath` stops early, and pnpm's packages cannot be imported.
statSync(".")

// With this set, each Node that a test starts spends 0.2 s on parsing certificates. Installs get it back: see `online`.
if (process.env.NODE_EXTRA_CA_CERTS) process.env.PTYARD_TEST_CA_CERTS = process.env.NODE_EXTRA_CA_CERTS
delete process.env.NODE_EXTRA_CA_CERTS

const environment = { ...process.env }
afterAll(() => {
  vi.restoreAllMocks().useRealTimers().unstubAllGlobals().unstubAllEnvs()
  for (const name of Object.keys(process.env)) if (!(name in environment)) delete process.env[name]
  Object.assign(process.env, environment)
})

// A worker reports to vitest only when its event loop turns, which a long run of synchronous tests would not let it.
afterEach(() => setImmediate())

/** The CPU seconds of this worker, and of every child that it has waited for. */
const cpuSeconds = () => {
  const fields = readFileSync("/proc/self/stat", "utf8").split(") ").at(-1).split(" ")
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / 100
}

const costs = process.env.PTYARD_TEST_COSTS
if (costs) {
  const [cpu, clock] = [cpuSeconds(), performance.now()]
  afterAll(({ name }) => {
    const cost = { file: name, cpu: cpuSeconds() - cpu, seconds: (performance.now() - clock) / 1_000 }
    appendFileSync(costs, `${JSON.stringify(cost)}\n`)
  })
}
