import { vi } from "vitest"

/** Tries a check until it no longer throws, and gives its result. For a change that has no event to wait on. */
export const eventually = <A>(check: () => A | Promise<A>) => vi.waitFor(check, { timeout: 60_000, interval: 10 })
