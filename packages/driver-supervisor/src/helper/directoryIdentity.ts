import { fstatSync } from "node:fs"

/** Tells an open directory from any other on this machine, whatever either is called. */
export const directoryIdentity = (descriptor: number): string => {
  const { dev, ino } = fstatSync(descriptor, { bigint: true })
  return `${dev}:${ino}`
}
