import { createHash, randomBytes } from "node:crypto"

/** A token or a ticket: 256 random bits, as base64url. */
export const newSecret = (): string => randomBytes(32).toString("base64url")

/** All that is kept of a secret. Looking one up by its hash tells a stopwatch nothing about it. */
export const hashOf = (secret: string): string => createHash("sha256").update(secret).digest("hex")
