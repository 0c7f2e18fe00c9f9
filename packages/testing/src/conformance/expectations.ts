import { type ExitStatus, shellStatus } from "@ptyard/core"
import { toText } from "../bytes.js"

/** The driver did something that the contract rules out. */
export class Violation extends Error {
  override readonly name = "Violation"
}

const longestQuote = 300

export const quote = (value: unknown): string => {
  const text = JSON.stringify(value) ?? String(value)
  return text.length > longestQuote ? `${text.slice(0, longestQuote)}…` : text
}

export const insist = (holds: boolean, complaint: string): void => {
  if (!holds) throw new Violation(complaint)
}

/** Compares as JSON, so the order of an object's keys counts. */
export const same = <A>(what: string, actual: A, expected: A): void =>
  insist(
    JSON.stringify(actual) === JSON.stringify(expected),
    `${what}: expected ${quote(expected)}, but got ${quote(actual)}.`,
  )

export const sameBytes = (what: string, actual: Uint8Array, expected: Uint8Array): void => {
  let at = 0
  while (at < actual.length && actual[at] === expected[at]) at += 1
  const excerpt = (bytes: Uint8Array) => quote(toText(bytes.subarray(at, at + 24)))
  insist(
    at === actual.length && at === expected.length,
    `${what}: expected ${expected.length} bytes, and got ${actual.length}. ` +
      `From byte ${at}, expected ${excerpt(expected)}, but got ${excerpt(actual)}.`,
  )
}

export const sameStatus = ({ exitCode, signal }: ExitStatus, expected: ExitStatus): void =>
  same("The exit status", { exitCode, signal }, { exitCode: expected.exitCode, signal: expected.signal })

export const exitCode = (code: number): ExitStatus => ({ exitCode: code, signal: null })

/** What a driver without `exactSignals` reports in place of this status. */
export const asExitCode = (status: ExitStatus): ExitStatus => exitCode(shellStatus(status))
