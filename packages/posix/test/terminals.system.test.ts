import { expect, it } from "vitest"
import { drivers, stageHost } from "./hosts/stage.js"

const hosts = stageHost("starvedHost")
const terminals = 3

/** A pool of terminals that only this host sees. An ordinary user needs a user namespace to mount one. */
const within = [
  ...["unshare", ...(process.getuid!() === 0 ? [] : ["--map-root-user"]), "--mount", "--propagation", "private"],
  ...["sh", "-c", `mount -t devpts -o newinstance,max=${terminals},ptmxmode=666 devpts /dev/pts && exec "$@"`, "sh"],
]

it.each(drivers)("on %s, a host that is out of terminals says so, recovers, and leaks nothing", async (driver) => {
  const { report, ended } = await hosts.start({ driver, within }, { shortOf: "terminals", warm: true })
  const refusal = expect.stringMatching(/^SpawnError OutOfResources: .*kernel\.pty\.max/)
  expect(report).toMatchObject({
    outcomes: Array.from({ length: 8 }, (_, index) => (index < terminals ? "ok" : refusal)),
    afterwards: "ok",
    left: { processes: [], descriptors: [] },
  })
  expect(await ended).toBe(0)
})
