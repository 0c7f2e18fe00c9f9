import { version } from "@ptyard/core"
import type { DaemonStatus } from "@ptyard/server"
import { type Options, usageError } from "../../arguments.js"
import { Daemon } from "../Daemon.js"
import { defineNamed } from "../NamedCommand.js"
import { print } from "../print.js"

export const daemonDeclaration = {
  usage: "daemon status|stop|run [options]",
  description: `The daemon holds your named terminals. It starts and leaves by itself, so you need this only to look at it, or to
restart it after an upgrade. status exits 1 if none runs. run is the daemon itself, in the foreground.`,
  example: "ptyard daemon stop --force",
  options: {
    force: { help: "With stop: end the terminals that still run" },
    json: { help: "With status: print it as JSON" },
    linger: { value: "SECONDS", help: "With run: how long to stay with no terminal (default 60)" },
  } satisfies Options,
} as const

const status = async (daemon: Daemon, json: boolean): Promise<number> => {
  const found = await daemon.orElse(daemon.post<DaemonStatus>("/daemon/status"), () => undefined)
  const { socket, log } = daemon.link.home
  if (json) await print(`${JSON.stringify({ isRunning: found !== undefined, ...found, socket, log })}\n`)
  else if (found === undefined) await print("No daemon is running.\n")
  else {
    const release = found.release === version ? version : `${found.release} (this command is ${version})`
    const terminals = `${found.running} running, ${found.ended} ended`
    await print(
      `pid        ${found.pid}\nrelease    ${release}\nterminals  ${terminals}\nsocket     ${socket}\nlog        ${log}\n`,
    )
  }
  return found === undefined ? 1 : 0
}

const stop = (daemon: Daemon, force: boolean): Promise<number> =>
  daemon.orElse(daemon.link.stop({ force }), () => print("No daemon is running.\n")).then(() => 0)

export const daemon = defineNamed({
  ...daemonDeclaration,
  summary: "Show or stop the daemon that holds them",
  takes: [1, 1],
  needsLibrary: ({ operands }) => operands[0] === "run",
  run: ({ values, operands: [action] }) => {
    if (action !== "status" && action !== "stop") throw usageError(daemonDeclaration, "Say status, stop or run first")
    return action === "status" ? status(new Daemon("/"), values.json) : stop(new Daemon("/"), values.force)
  },
})
