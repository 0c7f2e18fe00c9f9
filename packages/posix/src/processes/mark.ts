import { randomBytes } from "node:crypto"
import { markVariable } from "./markVariable.js"

/** Tells this host's marks from every other's. A serial number follows it. */
export const markPrefix = `${randomBytes(8).toString("hex")}-`

/** A host that itself runs in a session passes that session's mark on, so the outer host reaches everything too. */
export const markFor = (serial: number): string =>
  [process.env[markVariable], `${markPrefix}${serial}`].filter(Boolean).join(":")

const ownMark = new RegExp(`(?:^|\0)${markVariable}=[^\0]*${markPrefix}(\\d+)`)

/** The serial number of this host's mark in a process's variables, each ended by NUL. */
export const serialIn = (environment: string): number | undefined => {
  const digits = ownMark.exec(environment)?.[1]
  return digits === undefined ? undefined : Number(digits)
}
