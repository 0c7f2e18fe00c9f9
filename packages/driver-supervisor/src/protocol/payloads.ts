// The payloads that are not JSON.
import { isUtf8 } from "node:buffer"
import { randomBytes } from "node:crypto"
import { type ExitStatus, killedBy, signalNumbers } from "@ptyard/core"
import { sizes } from "./frames.js"
import { ProtocolError } from "./ProtocolError.js"

const exited = 1
const killed = 2
const dumped = 3

/** EXIT. Without a `result` from systemd, it gets the word that systemd would use. */
export const encodeExit = (status: ExitStatus, result?: string): Buffer => {
  const natural = status.signal !== null ? "signal" : status.exitCode === 0 ? "success" : "exit-code"
  const word = Buffer.from(result ?? (status.timedOut ? "timeout" : natural))
  const payload = Buffer.concat([Buffer.alloc(9), word])
  payload.writeUInt8(status.signal === null ? exited : killed, 0)
  payload.writeUInt32BE(status.signal === null ? status.exitCode : signalNumbers[status.signal], 1)
  payload.writeUInt32BE(word.length, 5)
  return payload
}

export const decodeExit = (payload: Buffer): ExitStatus | ProtocolError => {
  const code = payload.readUInt8(0)
  const number = payload.readUInt32BE(1)
  const word = payload.subarray(9)
  if (payload.readUInt32BE(5) !== word.length || !isUtf8(word))
    return new ProtocolError({ message: "EXIT's result must be UTF-8 of exactly the stated length." })
  const result = word.toString()
  if (code !== exited && code !== killed && code !== dumped)
    return new ProtocolError({ message: `EXIT has no status: its code is ${code}, and its result "${result}".` })
  const status: ExitStatus = code === exited ? { exitCode: number, signal: null } : killedBy(number)
  return result === "timeout" ? { ...status, timedOut: true } : status
}

/** What STOPPED stands for. */
export const stoppedStatus: ExitStatus = { exitCode: null, signal: "SIGTERM" }

/** ERROR, cut short enough that no UTF-8 can pass its limit. */
export const encodeError = (message: string): Buffer =>
  Buffer.from(message.slice(0, Math.floor(sizes.data / 3)) || "Failed.")

/** STARTED. */
export const newUnitName = (): string => `opencode-pty-${randomBytes(16).toString("hex")}.service`

export const isUnitName = (text: string): boolean => /^opencode-pty-[0-9a-f]{32}\.service$/.test(text)

/** ACK and GAP: big-endian u64s. */
export const encodeCounts = (...counts: ReadonlyArray<number>): Buffer => {
  const payload = Buffer.alloc(8 * counts.length)
  for (const [index, count] of counts.entries()) payload.writeBigUInt64BE(BigInt(count), 8 * index)
  return payload
}

export const countAt = (payload: Buffer, index: number): number => Number(payload.readBigUInt64BE(8 * index))

const passing = "Try again: "

/** The text of an ERROR whose cause may pass, so that a durable client goes on reconnecting. */
export const tryAgain = (cause: string): string => passing + cause

/** Whether this ERROR means that connecting again would not help. */
export const isFinal = (payload: Buffer): boolean => !payload.toString().startsWith(passing)
