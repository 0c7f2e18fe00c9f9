// Follows a session's state by the verdict on input. Output and typing prompt each look, and only while somebody follows.
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Stream from "effect/Stream"
import { isFinished } from "../info/SessionInfo.js"
import { batches } from "../output/streams.js"
import { steadyVerdict } from "./conditions.js"
import type { DialogueParts } from "./DialogueParts.js"
import { portsOf } from "./PortWatch.js"
import { finalState, type SessionState } from "./SessionState.js"
import { silence } from "./verdict.js"
import { type Asked, whatItAsks } from "./whatItAsks.js"

/** From output or typing to the look that follows it, and so the least time between two looks in a flood. */
const settleMs = 150

/** A look for ports reads every process's descriptors, so a flood gets fewer of those. */
const portsMs = 500

/**
 * No system tells of a read or a port that begins in silence. So more looks follow the first, each after twice the
 * pause of the last, up to this one. For a program that waits they stop there, and it then has no timer.
 */
const lastPauseMs = 10_000

const isWaiting = (is: SessionState["is"]): boolean => is !== "working" && is !== "unknown" && is !== "stopped"

class StateFollower {
  readonly #parts: DialogueParts
  #told: SessionState | undefined
  /** What the last look saw of output and typing. */
  #seen: { readonly cursor: number; readonly write: unknown } | undefined
  #pauseMs = settleMs
  #ports: { readonly at: number; readonly open: ReadonlyArray<number> } = { at: -Infinity, open: [] }
  /** What the program asks, until there is output or typing. Finding that out may cost a process. */
  #asked: Asked | undefined

  constructor(parts: DialogueParts) {
    this.#parts = parts
  }

  /** The next state that differs from the last, or nothing once the final one has been given. */
  get next(): Effect.Effect<[SessionState] | undefined> {
    return Effect.gen(this, function* () {
      while (!this.#told?.isOver) {
        if (this.#seen !== undefined) yield* this.#untilDue
        const state = yield* this.#look
        if (state === undefined || JSON.stringify(state) === JSON.stringify(this.#told)) continue
        this.#told = state
        return [state] as [SessionState]
      }
      return undefined
    })
  }

  readonly #hasNews = (): boolean =>
    this.#seen?.cursor !== this.#parts.display.output.raw.end || this.#seen.write !== this.#parts.observer.lastWrite

  readonly #isOver = (): boolean => isFinished(this.#parts.status().info)

  get #untilDue(): Effect.Effect<void> {
    return Effect.gen(this, function* () {
      const { changes } = this.#parts.display.output
      const isStirred = (): boolean => this.#hasNews() || this.#parts.display.output.ended
      const isAtRest = this.#told !== undefined && isWaiting(this.#told.is) && this.#pauseMs > lastPauseMs
      yield* changes.within(isAtRest ? Infinity : Math.min(this.#pauseMs, lastPauseMs), isStirred)
      if (isStirred()) yield* changes.within(settleMs, () => this.#parts.display.output.ended)
      else this.#pauseMs *= 2
    })
  }

  /** Undefined during a kill, in which a shell may report that its command failed. */
  get #look(): Effect.Effect<SessionState | undefined> {
    return Effect.gen(this, function* () {
      const { display, observer, program, status } = this.#parts
      if (this.#hasNews()) [this.#pauseMs, this.#asked] = [settleMs, undefined]
      this.#seen = { cursor: display.output.raw.end, write: observer.lastWrite }
      const now = yield* Clock.currentTimeMillis
      if (!this.#isOver() && now - this.#ports.at >= portsMs)
        this.#ports = { at: now, open: yield* Effect.orElseSucceed(portsOf(program), () => []) }
      const asked = this.#isOver() ? undefined : yield* this.#judge(now)
      const { info } = status()
      if (isFinished(info)) return finalState(info)
      if (asked === undefined || info.status === "killing") return undefined
      const { lastNumber, endedCount } = observer.shell.log
      return { ...asked, isOver: false, ports: this.#ports.open, commandChanges: lastNumber + endedCount }
    })
  }

  #judge(now: number): Effect.Effect<Asked> {
    return Effect.gen(this, function* () {
      const { verdict, leftMs } = yield* steadyVerdict(this.#parts)
      if (verdict.says === "waiting" && leftMs <= 0) {
        this.#asked ??= yield* whatItAsks(this.#parts, verdict)
        return this.#asked
      }
      this.#asked = undefined
      // The keys of an answer that is being typed, and their echoes, are not the program at work.
      const [write, told] = [this.#parts.observer.lastWrite, this.#told]
      if (told !== undefined && isWaiting(told.is) && write?.isCommand === false && now - write.at < silence.frame)
        return { is: told.is, ...(told.exitCode !== undefined && { exitCode: told.exitCode }) }
      return { is: verdict.says === "waiting" ? "working" : verdict.says }
    })
  }
}

/** A reader that is slow gets the latest state, and misses those in between. */
export const followState = (parts: DialogueParts): Stream.Stream<SessionState> =>
  batches(Effect.sync(() => new StateFollower(parts).next))
