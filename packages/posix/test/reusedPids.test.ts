import { spawn } from "node:child_process"
import { once } from "node:events"
import { text } from "node:stream/consumers"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { guardianScript } from "../src/guardian/script.js"
import { Census } from "../src/processes/Census.js"
import { ProcessTree } from "../src/processes/ProcessTree.js"
import { statOf } from "../src/processes/procfs.js"
import { issuedBetween, procfsTable } from "../src/processes/procfsTable.js"
import { exists, sendSignal } from "../src/processes/signals.js"
import { follow, launch, sleeper } from "./processes.js"

/** A session of the test's own, to play the stranger that got a pid after us. */
const stranger = async (script: string) => {
  const child = spawn("sh", ["-c", script], { detached: true, stdio: ["ignore", "pipe", "ignore"] })
  const exited = once(child, "exit")
  const [line] = await once(child.stdout, "data")
  const member = Number(/=(\d+)/.exec(String(line))![1])
  return { leader: child.pid!, member, exited, processes: follow({ member }) }
}

const sweep = async (order: string) => {
  const guardian = spawn("/bin/sh", ["-s"], { stdio: ["pipe", "ignore", "ignore"] })
  guardian.stdin.end(`${guardianScript}\ntree_1='${order}'\n`)
  await once(guardian, "exit")
}

describe("the guardian", () => {
  it("tells a program from a later process with its pid", async () => {
    const { leader, processes } = await stranger(`exec ${sleeper("leader")}`)
    const { started } = statOf(leader)!
    await sweep(`${leader} running tree ${leader}:${started - 1}`)
    expect(processes.alive()).toEqual(["member"])
    await sweep(`${leader} running tree ${leader}:${started}`)
    await processes.dwindleTo([])
  })

  it("tells a finished program's session from a later one with its number", async () => {
    const { leader, member, exited, processes } = await stranger(launch(sleeper("member")))
    await exited
    const { started } = statOf(member)!
    await sweep(`${leader} exited tree ${member}:${started - 1}`)
    expect(processes.alive()).toEqual(["member"])
    await sweep(`${leader} exited tree ${member}:${started}`)
    await processes.dwindleTo([])
  })
})

describe("the census", () => {
  it("strikes a member whose pid now has another start time", async () => {
    const census = new Census(procfsTable)
    const family = census.open(1)
    const { leader } = await stranger(`exec ${sleeper("leader")}`)
    census.setLeader(family, leader)
    expect(census.living(family).map(({ pid }) => pid)).toEqual([leader])
    family.members.set(leader, statOf(leader)!.started - 1)
    census.leaderExited(family, leader)
    expect(census.living(family)).toEqual([])
  })

  it("gives up a finished program's session once its number has been issued again", async () => {
    const census = new Census(procfsTable)
    const family = census.open(1)
    const { leader, exited } = await stranger(launch(sleeper("member")))
    await exited
    // To the census, this is a program that had the number first, and exited before its last look.
    census.setLeader(family, leader)
    census.leaderExited(family, leader)
    expect(census.living(family)).toEqual([])
  })

  it("gives up a running program's session once another process has its pid", async () => {
    const census = new Census(procfsTable)
    const family = census.open(1)
    const { leader } = await stranger(`exec ${sleeper("leader")}`)
    census.setLeader(family, leader)
    family.members.set(leader, statOf(leader)!.started - 1)
    expect(census.living(family)).toEqual([])
  })

  it("takes no daemon for the child of a dead member whose pid its session's leader got", async () => {
    const census = new Census(procfsTable)
    const family = census.open(1)
    const { leader, exited } = await stranger(launch(sleeper("member")))
    await exited
    // biome-ignore lint/complexity/useLiteralKeys: it is private
    census["addMember"](family, { pid: leader, started: 1 } as never)
    expect(census.living(family)).toEqual([])
  })
})

describe("a pid that cannot be a program's", () => {
  const impossible = [0, 1, -1, Number.NaN, process.pid]

  it.each([...impossible, -process.pid])("is never signalled: %d", (pid) => {
    const kill = vi.spyOn(process, "kill").mockReturnValue(true)
    onTestFinished(() => kill.mockRestore())
    expect([sendSignal(pid, "SIGCONT"), exists(pid)]).toEqual([false, false])
    expect(kill).not.toHaveBeenCalled()
  })

  it.each(impossible)("is refused from a backend: %d", (pid) => {
    const tree = new ProcessTree("tree")
    onTestFinished(() => tree.release())
    expect(() => tree.started(pid)).toThrow(`gave ${pid} as its pid`)
    expect(tree.targets()).toEqual([])
  })

  it.each(["0", "1", "-1", ""])("gets no signal from the guardian, as a session's number: %j", async (leader) => {
    // `kill` only reports here, whatever it is given, except when the guardian looks at its own timer.
    const kill = 'kill() { [ "$*" = "-s 0 $!" ] || echo "$@"; return 1; }'
    const script = `${guardianScript}\n${kill}\ntree_1='${leader} running session'\n`
    const guardian = spawn("/bin/sh", ["-s"], { stdio: ["pipe", "pipe", "ignore"] })
    guardian.stdin.end(script)
    expect(await text(guardian.stdout)).toBe("")
  })
})

describe("the pid counter", () => {
  const at = (forks: number, lastPid: number) => ({ forks, lastPid, tasks: 100 })
  const fresh = (before, after) => [300, 500, 501, 600, 601, 32_000].filter(issuedBetween(before, after, 32_768))

  it("covers the numbers that it has passed", () => {
    expect(fresh(at(0, 500), at(100, 600))).toEqual([501, 600])
    expect(fresh(at(0, 601), at(9_000, 300))).toEqual([300, 32_000])
  })

  it("covers every number when it may have gone all the way round, or cannot be read", () => {
    expect(fresh(at(0, 500), at(32_568, 600))).toHaveLength(6)
    expect(fresh(at(0, 500), at(Number.NaN, 600))).toHaveLength(6)
  })
})
