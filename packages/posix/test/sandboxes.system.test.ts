import { expect, it } from "vitest"
import { peer } from "../../../scripts/peers.js"
import { drivers, stageHost } from "./hosts/stage.js"
import { allWorks } from "./sandboxes.js"

const hosts = stageHost("sandboxedHost")
const isRoot = process.getuid!() === 0
const user = isRoot ? "nobody" : "this user"

/** A pid namespace of the test's own, which ends with all that is in it. */
const bwrap = (...options: Array<string>) => [
  ...[peer("bwrap"), "--bind", "/", "/", "--dev", "/dev", "--unshare-pid", "--die-with-parent"],
  ...options,
]

it.each(drivers)("on %s, works in full where /proc is an outer namespace's", async (driver) => {
  const { report } = await hosts.start({ driver, user, within: bwrap() }, {})
  expect(report).toEqual(allWorks)
})

it("tells its own processes from those of a sandbox beside it, which have the same pids", async () => {
  const start = () => hosts.start({ driver: "node-pty", user, within: bwrap() }, {})
  for (const { report } of await Promise.all([start(), start()])) expect(report).toEqual(allWorks)
})

it.each(drivers)("on %s, ends and answers programs that /proc hides", async (driver) => {
  const asRoot = isRoot ? [] : ["--unshare-user", "--uid", "0"]
  const powerless = isRoot ? [] : ["setpriv", "--bounding-set=-all", "--inh-caps=-all", "--ambient-caps=-all"]
  const hiding = ["sh", "-c", 'mount -t proc -o hidepid=2 proc /proc && exec "$@"', "sh"]
  const within = bwrap(...asRoot, "--cap-add", "ALL", ...hiding, ...powerless)
  const { report } = await hosts.start({ driver, user, within }, {})
  expect(report).toEqual(allWorks)
})

it("ends a program's group, and guesses nothing, with no /proc at all", async () => {
  const beyondGroup = ["closedJob", "daemon", "job", "unmarked"]
  const setting = { driver: "node-pty", user, within: bwrap("--tmpfs", "/proc") }
  const { report } = await hosts.start(setting, { mayBeLeft: beyondGroup })
  expect(report).toEqual({
    ...allWorks,
    silentRead: "idle",
    foreground: "unknown, Unsupported",
    port: "Unsupported",
    survivorsOfKill: beyondGroup,
    survivorsOfHost: beyondGroup,
  })
})
