import * as Context from "effect/Context"

/**
 * Says whose sessions a name stands for. Names with the same owner share sessions, limits and events, as a sub-agent
 * might with its parent; no others can tell that those sessions exist. By default each name is its own owner.
 */
export class Ownership extends Context.Tag("ptyard/Ownership")<Ownership, { ownerOf(name: string): string }>() {
  static readonly default = Ownership.of({
    ownerOf: (name) => name,
  })
}
