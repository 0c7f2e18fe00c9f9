import { newSecret } from "../access/secrets.js"
import { serverLimits } from "../limits.js"

/** One socket's share of a client's input, which may come over several sockets in turn. */
export interface Writer {
  readonly name: string
  /** How many messages came over its earlier sockets. */
  readonly received: number
  /** Counts a message. False once a later socket has taken over, to which the client sends that message again. */
  take(): boolean
  /** After a refusal, so that the client does not send again what followed it. */
  forget(): void
}

interface Count {
  messages: number
  isReplaced: boolean
  readonly onReplaced: () => void
}

/** Counts each client's messages, so that after a lost connection it can send again exactly those that never came. */
export class Writers {
  /** By terminal and name. The one that connected longest ago is first. */
  readonly #counts = new Map<string, Count>()

  /** A name that is unknown here gets a new one, which tells the client that nothing is known of its earlier input. */
  resume(terminal: string, asked: string, onReplaced: () => void): Writer {
    const counts = this.#counts
    const earlier = counts.get(`${terminal} ${asked}`)
    const name = earlier === undefined ? newSecret() : asked
    const key = `${terminal} ${name}`
    const count: Count = { messages: earlier?.messages ?? 0, isReplaced: false, onReplaced }
    counts.delete(key)
    if (earlier !== undefined) earlier.isReplaced = true
    earlier?.onReplaced()
    counts.set(key, count)
    for (const oldest of counts.keys()) {
      if (counts.size <= serverLimits.writers) break
      counts.delete(oldest)
    }
    return {
      name,
      received: count.messages,
      take: () => {
        count.messages++
        return !count.isReplaced
      },
      forget: () => void counts.delete(key),
    }
  }
}
