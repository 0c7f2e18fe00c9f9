import { expect, it } from "vitest"
import { Census } from "../src/processes/Census.js"
import { markFor } from "../src/processes/mark.js"
import { markOfNobody, markVariable } from "../src/processes/markVariable.js"

/** A system that counts no forks and answers only from whole snapshots, as one with `ps` alone would. */
const snapshotSystem = (now?) => {
  const processes = new Map()
  let [clock, reads] = [0, 0]
  const list = () => ({ pids: new Set<number>(processes.keys()), mayBeNew: () => true, next: list })
  const read = (pids) => {
    reads++
    return [...pids].flatMap((pid) => processes.get(pid) ?? [])
  }
  return {
    census: new Census({ list, read, environment: (pid) => processes.get(pid)?.environment }, now),
    start: (pid, fields = {}) => processes.set(pid, { pid, parent: 1, session: pid, started: ++clock, ...fields }),
    change: (pid, fields) => Object.assign(processes.get(pid), fields),
    end: (pid) => processes.delete(pid),
    reads: () => reads,
  }
}

it("finds a family by session, parent and mark, and leaves out a stranger that got a member's pid", () => {
  const { census, start, end } = snapshotSystem()
  const family = census.open(7)
  const living = () => census.living(family).map(({ pid }) => pid)
  start(10)
  census.setLeader(family, 10)
  start(11, { session: 10 })
  start(12, { parent: 11 })
  start(13, { environment: `A=1\0${markVariable}=${markFor(7)}\0` })
  start(14)
  expect(living()).toEqual([10, 11, 12, 13])
  end(12)
  start(12)
  expect(living()).toEqual([10, 11, 13])
})

it("leaves out a daemon with nobody's mark, and its children, even if it was first seen during an exec", () => {
  const { census, start, change } = snapshotSystem()
  const family = census.open(7)
  const living = () => census.living(family).map(({ pid }) => pid)
  const environment = `${markVariable}=${markOfNobody}\0`
  start(10)
  census.setLeader(family, 10)
  start(11, { parent: 10, environment })
  start(12, { parent: 11 })
  start(13, { parent: 10, session: 10, environment })
  start(14, { parent: 10, environment: "", state: "R" })
  expect(living()).toEqual([10, 13, 14])
  change(14, { environment })
  start(15, { parent: 14 })
  expect(living()).toEqual([10, 13])
})

it("finds a daemon whose exec waits seconds for the disk", () => {
  let time = 0
  const { census, start, change } = snapshotSystem(() => time)
  const family = census.open(7)
  const living = () => census.living(family).map(({ pid }) => pid)
  start(11, { environment: "", state: "D", isLoading: true })
  expect(living()).toEqual([])
  time = 5_000
  expect([living(), census.isUndecided]).toEqual([[], true])
  change(11, { environment: `${markVariable}=${markFor(7)}\0`, isLoading: false })
  expect([living(), census.isUndecided]).toEqual([[11], false])
})

it("asks the system a fixed number of times, however large the family", () => {
  const { census, start, reads } = snapshotSystem()
  const family = census.open(1)
  for (let pid = 10; pid < 510; pid++) start(pid, { session: 10 })
  census.setLeader(family, 10)
  expect(census.living(family)).toHaveLength(500)
  expect(reads()).toBe(3)
})
