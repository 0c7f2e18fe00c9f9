import { readFileSync, statSync, unlinkSync } from "node:fs"
import type { Home } from "./home.js"

/** An entry of `Home.running`. */
export interface RunningTerminal {
  readonly project: string
  readonly name: string
}

const namesShown = 20

/**
 * For a caller that found no daemon: says, to that caller alone, if the last one was killed while it held terminals.
 * A list that was written after the caller looked is that of a daemon which has started since.
 */
export const takeLostNotice = (home: Home, lookedAt: number): string | undefined => {
  try {
    if (statSync(home.running).mtimeMs > lookedAt) return undefined
    const lost: ReadonlyArray<RunningTerminal> = JSON.parse(readFileSync(home.running, "utf8"))
    unlinkSync(home.running)
    if (lost.length === 0) return undefined
    const names = lost.slice(0, namesShown).map(({ project, name }) => `${name} in ${project}`)
    if (lost.length > namesShown) names.push(`${lost.length - namesShown} more`)
    return `The daemon was killed, and its terminals were lost: ${names.join(", ")}. Its log is ${home.log}.`
  } catch {
    // There is no such file, or another caller has just taken it.
    return undefined
  }
}
