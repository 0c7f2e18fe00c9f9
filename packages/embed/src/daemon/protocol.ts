// What a client and the daemon tell each other beside the routes.
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import type { Home } from "./home.js"

/** Raise this whenever a release's client would misuse the last release's daemon, or its daemon that client. */
const protocol = 1

/**
 * The value of `Expect` in every request, but for those to `/daemon/*`, which never change. An HTTP server that does not
 * know an expectation answers 417 and does nothing, so even release 0.2.0 refuses it, and no round trip is spent.
 */
export const expectation = `ptyard-protocol=${protocol}`

export const headers = {
  namespaces: "ptyard-namespaces",
  challenge: "ptyard-challenge",
  proof: "ptyard-proof",
} as const

export const refusalStatuses = { otherNamespaces: 421, otherProtocol: 417, leaving: 503 } as const

const keyFile = ({ directory }: Home): string => join(directory, "daemon.key")

/** Only the user can read the key, so only the user's own daemon can answer a challenge. */
export const proofOf = async (home: Home, challenge: string): Promise<string> => {
  // Loading this takes a few milliseconds, which a command on Unix need not spend.
  const { createHmac } = await import("node:crypto")
  const key = readFileSync(keyFile(home))
  if (key.length === 0) throw new Error("The daemon's key is empty.")
  return createHmac("sha256", key).update(challenge).digest("hex")
}

/** Keeps a key that is there, since a client may be reading it. */
export const makeKey = (home: Home): Promise<unknown> =>
  proofOf(home, "").catch(() => writeFileSync(keyFile(home), crypto.randomUUID(), { mode: 0o600 }))
