import { readFileSync } from "node:fs"
import type { Resource, ResourceLimits } from "@ptyard/core/internal"
import { orUndefined } from "./errno.js"

const headings: Readonly<Record<Resource, string>> = {
  as: "address space",
  core: "core file size",
  cpu: "cpu time",
  data: "data size",
  fsize: "file size",
  memlock: "locked memory",
  nofile: "open files",
  nproc: "processes",
  stack: "stack size",
}

const amount = (word: string | undefined): number | null => (Number.isSafeInteger(Number(word)) ? Number(word) : null)

/** A process's limits. There are none off Linux, or where a sandbox hides the process. */
export const resourceLimitsOf = (pid: number | "self"): ResourceLimits => {
  const text = orUndefined(() => readFileSync(`/proc/${pid}/limits`, "utf8")) ?? ""
  return Object.fromEntries(
    Object.entries(headings).flatMap(([name, heading]) => {
      const row = new RegExp(`^Max ${heading} +(\\w+) +(\\w+)`, "m").exec(text)
      return row === null ? [] : [[name, { soft: amount(row[1]), hard: amount(row[2]) }]]
    }),
  )
}
