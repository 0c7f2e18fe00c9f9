import { isFinished, type Owner, type SessionInfo, type SessionState } from "@ptyard/core"
import { finalState } from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import * as FiberMap from "effect/FiberMap"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"

type Tell = (info: SessionInfo, state: SessionState) => Effect.Effect<unknown>

const unknown: SessionState = { is: "unknown", isOver: false, ports: [] }

/** Follows the states of an owner's sessions for one listener. When its scope closes, they cost nothing any more. */
export class StateFollowers {
  readonly #owner: Owner
  readonly #tell: Tell
  readonly #fibers: FiberMap.FiberMap<string>
  /** Each running session, as it was when its follower began. */
  readonly #followed = new Map<string, SessionInfo>()

  private constructor(owner: Owner, tell: Tell, fibers: FiberMap.FiberMap<string>) {
    this.#owner = owner
    this.#tell = tell
    this.#fibers = fibers
  }

  static make(owner: Owner, tell: Tell): Effect.Effect<StateFollowers, never, Scope.Scope> {
    return Effect.map(FiberMap.make<string>(), (fibers) => new StateFollowers(owner, tell, fibers))
  }

  /** Takes a session's latest description, and follows each of its programs once. */
  see(info: SessionInfo): Effect.Effect<void> {
    return Effect.gen(this, function* () {
      const { id, createdAt, restarts } = info
      const followed = this.#followed.get(id)
      if (isFinished(info)) {
        this.#followed.delete(id)
        yield* FiberMap.remove(this.#fibers, id)
        yield* this.#tell(info, finalState(info))
      } else if (followed?.createdAt !== createdAt || followed.restarts !== restarts) {
        this.#followed.set(id, info)
        const follow = Effect.flatMap(this.#owner.get(id), ({ followState }) =>
          Stream.runForEach(followState, (state) => this.#tell(info, state)),
        )
        yield* FiberMap.run(
          this.#fibers,
          id,
          Effect.interruptible(Effect.orElse(follow, () => this.#tell(info, unknown))),
        )
      }
    })
  }

  /** The process that held the sessions has gone, and those that still ran with it. */
  get loseAll(): Effect.Effect<void> {
    return Effect.suspend(() =>
      Effect.forEach([...this.#followed.values()], (info) => this.see({ ...info, status: "lost" }), { discard: true }),
    )
  }
}
