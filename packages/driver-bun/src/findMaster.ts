import { closeSync, openSync, readdirSync, statSync } from "node:fs"
import type { Libc } from "./libc.js"

export interface FoundMaster {
  readonly fd: number
  readonly device: string
}

/** The number that the next file opened will get. */
export const nextDescriptor = (): number => {
  const fd = openSync("/dev/null", "r")
  closeSync(fd)
  return fd
}

/**
 * Finds the descriptor of the terminal that Bun has just opened, which it does not give out. That is `expected`, unless
 * another thread opened or closed a file meanwhile. Then it is the newest terminal that is not already `known`.
 */
export const findMaster = (libc: Libc, expected: number, known: ReadonlySet<string>): FoundMaster | undefined => {
  const at = (fd: number): Array<FoundMaster> => {
    const device = libc.deviceOf(fd)
    return device === undefined || known.has(device) ? [] : [{ fd, device }]
  }
  const born = ({ device }: FoundMaster): number => statSync(device).ctimeMs
  return (
    at(expected)[0] ??
    readdirSync("/dev/fd")
      .map(Number)
      .flatMap(at)
      .sort((a, b) => born(b) - born(a) || a.fd - b.fd)[0]
  )
}
