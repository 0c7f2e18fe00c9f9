import { Replaceable } from "../service.js"

/**
 * Says whose sessions a name stands for. Names with the same owner share sessions, limits and events, as a sub-agent
 * might with its parent; no others can tell that those sessions exist. By default each name is its own owner.
 */
export class Ownership extends Replaceable<Ownership, { ownerOf(name: string): string }>()("ptyard/Ownership", {
  ownerOf: (name) => name,
}) {}
