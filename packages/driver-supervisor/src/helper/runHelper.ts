import { fstatSync, readlinkSync, type Stats, statSync, writeSync } from "node:fs"
import { setTimeout as delay } from "node:timers/promises"
import { encode } from "../protocol/frames.js"
import type { Start } from "../protocol/messages.js"
import { complaintBytes, decodeArguments, directoryDescriptor, socketDescriptor } from "./arguments.js"
import { directoryIdentity } from "./directoryIdentity.js"

const writeMs = 5_000

const opened = (descriptor: number): Stats | undefined => {
  try {
    return fstatSync(descriptor)
  } catch {
    return undefined
  }
}

const directoryPath = (): string => {
  const directory = opened(directoryDescriptor)
  if (!directory?.isDirectory())
    throw new Error(`Descriptor ${directoryDescriptor} must be the open working directory.`)
  const path = readlinkSync(`/proc/self/fd/${directoryDescriptor}`)
  const named = statSync(path, { throwIfNoEntry: false })
  if (named?.dev !== directory.dev || named.ino !== directory.ino)
    throw new Error(`The working directory is gone: ${path}`)
  return path
}

/** The socket is non-blocking, and shared with the client: a stream around it would take the client's frames. */
const writeAll = async (bytes: Buffer): Promise<void> => {
  const giveUpAt = performance.now() + writeMs
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(socketDescriptor, bytes, written)
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException
      if (code !== "EAGAIN" || performance.now() > giveUpAt)
        throw new Error(`The supervisor does not take START (${code}).`)
      await delay(1)
    }
  }
}

/** All of `ptyard-helper`: writes START on descriptor 3, for the directory on descriptor 4. Gives the exit status. */
export const runHelper = async (args: ReadonlyArray<string>): Promise<number> => {
  try {
    const call = decodeArguments(args)
    if (!opened(socketDescriptor)?.isSocket())
      throw new Error(`Descriptor ${socketDescriptor} must be the connected socket.`)
    const start: Start = { ...call, cwd: directoryPath(), cwdIdentity: directoryIdentity(directoryDescriptor) }
    await writeAll(encode("START", Buffer.from(JSON.stringify(start))))
    return 0
  } catch (error) {
    writeSync(2, Buffer.from(`${(error as Error).message}\n`).subarray(0, complaintBytes))
    return 1
  }
}
