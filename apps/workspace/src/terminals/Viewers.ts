import { EventsOverflowError } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Mailbox from "effect/Mailbox"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import type { WorkspaceEvent } from "./protocol.js"

/** How far a viewer may fall behind, in UTF-16 units of output. Any event counts for at least `leastWeight`. */
const maxBehind = 8 * 1_048_576
const leastWeight = 512

const weightOf = (event: WorkspaceEvent): number =>
  Math.max(leastWeight, event.type === "terminal_output" ? event.data.length : 0)

interface Viewer {
  readonly mailbox: Mailbox.Mailbox<WorkspaceEvent, EventsOverflowError>
  behind: number
}

/** Gives every viewer the same events. A slow one delays nobody: it is told that it fell behind. */
export class Viewers {
  readonly #viewers = new Set<Viewer>()
  #closed = false

  publish(event: WorkspaceEvent): void {
    for (const viewer of this.#viewers) {
      viewer.behind += weightOf(event)
      if (viewer.behind <= maxBehind) viewer.mailbox.unsafeOffer(event)
      else {
        const message = "This viewer fell too far behind the terminals. Watch again to get their kept output."
        viewer.mailbox.unsafeDone(Exit.fail(new EventsOverflowError({ message })))
        this.#viewers.delete(viewer)
      }
    }
  }

  /** `snapshot` is called at the very moment of joining, so that no event falls between the two. */
  join(
    snapshot: () => Effect.Effect<ReadonlyArray<WorkspaceEvent>>,
  ): Effect.Effect<Stream.Stream<WorkspaceEvent, EventsOverflowError>, never, Scope.Scope> {
    return Effect.gen(this, function* () {
      const viewer: Viewer = { mailbox: yield* Mailbox.make<WorkspaceEvent, EventsOverflowError>(), behind: 0 }
      yield* Effect.addFinalizer(() => Effect.andThen(viewer.mailbox.end, () => this.#viewers.delete(viewer)))
      if (this.#closed) return Stream.empty
      this.#viewers.add(viewer)
      const past = yield* snapshot()
      const live = Stream.map(Mailbox.toStream(viewer.mailbox), (event) => {
        viewer.behind -= weightOf(event)
        return event
      })
      return Stream.concat(Stream.fromIterable(past), live)
    })
  }

  close(): void {
    this.#closed = true
    for (const { mailbox } of this.#viewers) mailbox.unsafeDone(Exit.void)
  }
}
