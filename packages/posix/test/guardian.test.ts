import { spawn } from "node:child_process"
import { once } from "node:events"
import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { shellQuote } from "@ptyard/core"
import { describe, expect, it } from "vitest"
import { guardianScript } from "../src/guardian/script.js"
import { markFor } from "../src/processes/mark.js"
import { markVariable } from "../src/processes/markVariable.js"
import { drivers, settings, stageHost } from "./hosts/stage.js"
import { eventually, follow, guardiansOf, launch, sleeper } from "./processes.js"

const hosts = stageHost("idleHost")

/** One of each kind of descendant, named with `prefix`, under a program that ignores every polite request. */
const family = (prefix: string) =>
  [
    launch(sleeper(`${prefix}nohup`, "HUP TERM")),
    launch(`env -i ${sleeper(`${prefix}unmarked`)}`),
    launch(`setsid ${sleeper(`${prefix}daemon`)}`),
  ].join(" ")
const stubborn = (name: string) => `trap '' HUP TERM; echo ${name}=$$ ready; exec sleep 600`

const startHost = async (setting, plan) => {
  const started = await hosts.start(setting, plan)
  const [guardian] = guardiansOf(started.host.pid!)
  return { ...started, guardian: guardian!, processes: follow({ ...started.report.pids, guardian }) }
}

const asOnMacos = { driver: "node-pty", user: "on macOS", within: ["env", "PTYARD_PROCFS=0"] }

describe.each([...settings, asOnMacos])("on $driver, as $user", (setting) => {
  it("ends everything within reach of a host killed by SIGKILL, and nothing else", async () => {
    const { host, report, processes } = await startHost(setting, {
      stage: { rc: "text" },
      programs: [
        { reach: "tree", script: `${family("tree_")} ${stubborn("tree")}` },
        { reach: "session", script: `${family("session_")} ${stubborn("session")}` },
        { reach: "session", script: `${family("hungup_")} echo hungup=$$ ready; exec sleep 600` },
        { reach: "tree", script: `${family("exited_")} echo ready`, awaitExit: true },
        { reach: "session", script: `${family("disowned_")} echo ready`, awaitExit: true, disown: true },
      ],
    })
    expect(processes.alive()).toHaveLength(19)
    expect(existsSync(report.staged)).toBe(true)

    host.kill("SIGKILL")
    await processes.dwindleTo([
      "session_daemon",
      "hungup_daemon",
      "disowned_nohup",
      "disowned_unmarked",
      "disowned_daemon",
    ])
    expect(existsSync(report.staged)).toBe(false)
  })

  it("ends the same when the host closes its scope, and lets the host and its guardian exit", async () => {
    const { host, ended, report, processes } = await startHost(setting, {
      stage: { rc: "text" },
      programs: [
        { reach: "tree", script: `${launch(`setsid ${sleeper("near")}`)} echo ready; exec sleep 600` },
        { reach: "session", script: `${launch(`setsid ${sleeper("far")}`)} echo ready; exec sleep 600` },
      ],
    })
    host.stdin.end()
    expect(await ended).toBe(0)
    expect(existsSync(report.staged)).toBe(false)
    await processes.dwindleTo(["far"])
  })
})

describe.each(drivers)("on %s", (driver) => {
  const nest = (script: string) =>
    hosts
      .command({ driver }, { programs: [{ reach: "session", script }] })
      .map(shellQuote)
      .join(" ")

  it("acts on the orders that a host gave in the very turn of its death", async () => {
    const script = `${launch(sleeper("disowned"))} echo ready`
    const programs = [{ reach: "tree", script, awaitExit: true, disown: true }]
    const { report } = await hosts.start({ driver }, { programs, stage: { rc: "text" }, dieAtOnce: true })
    const processes = follow(report.pids)
    // Removing files is the guardian's last act.
    await eventually(() => expect(existsSync(report.staged)).toBe(false))
    expect(processes.alive()).toEqual(["disowned"])
  })

  it("leaves the outer session alone when a nested host is killed", async () => {
    const inner = nest(`${launch(sleeper("inner"))} echo ready; exec sleep 600`)
    // The nested host's pid is printed before it starts, since its "ready" ends the report.
    const named = `sh -c 'echo nested=$$; exec "$@"' sh ${inner}`
    const script = `${launch(`setsid ${sleeper("sibling")}`)} exec 9<&0; ${named} <&9 & exec sleep 600`
    const { report, processes } = await startHost({ driver }, { programs: [{ reach: "tree", script }] })
    const innerGuardian = follow({ guardian: guardiansOf(report.pids.nested)[0]! })
    expect(innerGuardian.alive()).toEqual(["guardian"])
    process.kill(report.pids.nested, "SIGKILL")
    await innerGuardian.dwindleTo([])
    await processes.dwindleTo(["sibling", "guardian"])
  })

  it.each(["closes", "is killed"])("reaches a nested host's daemons when the outer host %s", async (how) => {
    const script = nest(`${launch(`setsid ${sleeper("daemon")}`)} echo inner=$$ ready; exec sleep 600`)
    const { host, processes } = await startHost({ driver }, { programs: [{ reach: "tree", script }] })
    expect(processes.alive()).toEqual(["daemon", "inner", "guardian"])
    if (how === "closes") host.stdin.end()
    else host.kill("SIGKILL")
    await processes.dwindleTo([])
  })
})

describe("the guardian", () => {
  const setting = { driver: "node-pty" }

  it("spares another host's programs", async () => {
    const plan = { programs: [{ reach: "tree", script: `${family("")} echo ready; exec sleep 600` }] }
    const [one, other] = await Promise.all([startHost(setting, plan), startHost(setting, plan)])
    one.host.kill("SIGKILL")
    await one.processes.dwindleTo([])
    expect(other.processes.alive()).toEqual(["nohup", "unmarked", "daemon", "guardian"])
  })

  it("ends a daemon that its first look misses, as it does one in `exec`", async () => {
    const daemon = spawn("/bin/sh", ["-c", "echo; read line"], { env: { [markVariable]: markFor(1) }, detached: true })
    await once(daemon.stdout, "data")
    const processes = follow({ daemon: daemon.pid })
    const blindAtFirst = "table=blind; survey_blind() { table=procfs; }"
    const guardian = spawn("/bin/sh", ["-s"], { stdio: ["pipe", "ignore", "ignore"] })
    guardian.stdin.end(`${guardianScript}\n${blindAtFirst}\ntree_1='99999999 exited tree'\n`)
    await once(guardian, "exit")
    expect(processes.alive()).toEqual([])
  })

  it("lets a program clean up on SIGTERM", async () => {
    const note = join(hosts.folder(), "tmp/note")
    writeFileSync(note, "")
    const script = `trap '' HUP; trap 'echo tidied >${note}; exit' TERM; echo ready; while :; do sleep 600 & wait; done`
    const { host, processes } = await startHost(setting, { programs: [{ reach: "session", script }] })
    host.kill("SIGKILL")
    await processes.dwindleTo([])
    expect(readFileSync(note, "utf8")).toBe("tidied\n")
  })

  it.each(["node-pty", "bun"])("is replaced, with all its orders, if it is killed, on %s", async (driver) => {
    const { host, guardian, processes } = await startHost(
      { driver },
      {
        programs: [{ reach: "session", script: stubborn("program") }],
      },
    )
    process.kill(guardian, "SIGKILL")
    await eventually(() => expect(guardiansOf(host.pid!).filter((pid) => pid !== guardian)).toHaveLength(1))
    // The host has given the orders by the time it is asleep again.
    await eventually(() => expect(readFileSync(`/proc/${host.pid}/wchan`, "utf8")).toContain("poll"))
    host.kill("SIGKILL")
    await processes.dwindleTo([])
  })
})
