import { join } from "node:path"
import { expect, it } from "vitest"
import { peer } from "../../../scripts/peers.js"
import { drivers, stageHost } from "./hosts/stage.js"
import { follow, guardiansOf } from "./processes.js"

const hosts = stageHost("idleHost")
const endings = drivers.flatMap((driver) => ["closes", "is killed"].map((how) => ({ driver, how })))

it.each(endings)(
  "on $driver, when the host $how, a tmux server outlives reach session but not tree",
  async ({ driver, how }) => {
    const programs = ["session", "tree"].map((reach) => {
      const tmux = `${peer("tmux")} -f /dev/null -S '${join(hosts.folder(), "tmp", `${driver} ${how} ${reach}`)}'`
      const pids = `${reach}_server=#{pid} ${reach}_pane=#{pane_pid}`
      return { reach, script: `${tmux} new -d -P -F '${pids}' 'exec sleep 600'; echo ready; exec sleep 600` }
    })
    const { host, report } = await hosts.start({ driver }, { programs })
    const processes = follow({ ...report.pids, guardian: guardiansOf(host.pid!)[0] })
    expect(processes.alive()).toHaveLength(5)
    if (how === "closes") host.stdin.end()
    else host.kill("SIGKILL")
    await processes.dwindleTo(["session_server", "session_pane"])
  },
)
