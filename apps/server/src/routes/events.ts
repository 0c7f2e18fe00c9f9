import { randomUUID } from "node:crypto"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import { DriverError, type SessionEvent } from "@ptyard/core"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Mailbox from "effect/Mailbox"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import type { Caller } from "../access/Caller.js"
import type { ApiError } from "../api/errors.js"
import type { EventQuery, PtyEvent } from "../api/schemas.js"
import { heartbeat, unbuffered } from "../api/streaming.js"
import { onStopping } from "../host/Farewells.js"
import { closings } from "../socket/Connection.js"
import { exitCodeOf, toPtyInfo } from "../terminals/info.js"
import { StateFollowers } from "../terminals/StateFollowers.js"
import { callersTerminals, type Terminals } from "../terminals/Terminals.js"

/** Events that may wait for a slow listener, before those who make them wait too. */
const waitingEvents = 64

const newId = (): string => `evt_${randomUUID().replaceAll("-", "")}`

const bare = (type: "server.connected" | "server.stopping" | "commands.updated"): PtyEvent => ({
  id: newId(),
  type,
  properties: {},
})

const translate = ({ type, info }: SessionEvent): PtyEvent => {
  const id = newId()
  if (type === "exited") return { id, type: "pty.exited", properties: { id: info.id, exitCode: exitCodeOf(info) } }
  if (type === "removed") return { id, type: "pty.deleted", properties: { id: info.id } }
  return { id, type: `pty.${type}`, properties: { info: toPtyInfo(info) } }
}

/** What this API shows of an event. The start of a kill changes nothing there. */
const shown = ({ isListed }: Terminals, event: SessionEvent): ReadonlyArray<SessionEvent> => {
  if (event.info.status === "killing") return []
  if (isListed(event.info)) return [event]
  return event.type === "exited" ? [event, { ...event, type: "removed" }] : []
}

/** One queue for all that a listener is told, so that a terminal's state never comes before its `pty.created`. */
const subscribe = (terminals: Terminals, hasStates: boolean) =>
  Effect.gen(function* () {
    const { owner, project, shared } = terminals
    const queue = yield* Mailbox.make<PtyEvent>(waitingEvents)
    const inBackground = (work: Effect.Effect<unknown>) => Effect.forkScoped(Effect.interruptible(work))
    const changes = yield* owner.events
    const present = hasStates ? yield* terminals.list : []
    const states = yield* StateFollowers.make(owner, ({ id, createdAt }, state) =>
      queue.offer({ id: newId(), type: "pty.state", properties: { id, createdAt, state } }),
    )
    const pass = (event: SessionEvent) =>
      Effect.zipRight(
        queue.offerAll(shown(terminals, event).map(translate)),
        hasStates && event.type !== "removed" ? states.see(event.info) : Effect.void,
      )
    yield* queue.offer(bare("server.connected"))
    yield* Effect.forEach(present, (info) => states.see(info)).pipe(
      Effect.zipRight(Stream.runForEach(changes, pass)),
      Effect.catchAll((error: unknown) => (error instanceof DriverError ? states.loseAll : Effect.void)),
      Effect.zipRight(queue.end),
      inBackground,
    )
    const saves = yield* Stream.fromPubSub(shared.commandSaves, { scoped: true })
    yield* inBackground(
      Stream.runForEach(saves, (saved) => (saved === project ? queue.offer(bare("commands.updated")) : Effect.void)),
    )
    return Mailbox.toStream(queue)
  })

/** `GET /event`. A listener that falls too far behind is cut off, and starts afresh when it comes back. */
export const events = ({
  states,
}: typeof EventQuery.Type): Effect.Effect<HttpServerResponse.HttpServerResponse, ApiError, Caller | Scope.Scope> =>
  Effect.gen(function* () {
    const terminals = yield* callersTerminals
    const { principal, project, shared } = terminals
    const closing = yield* shared.connections.enter({ principal, project })
    yield* onStopping(Deferred.succeed(closing, closings.shutdown))
    const last = Effect.gen(function* () {
      const isStopping = (yield* Deferred.isDone(closing)) && (yield* closing) === closings.shutdown
      return isStopping ? [bare("server.stopping")] : []
    })
    const encode = Stream.map((event: PtyEvent) => `data: ${JSON.stringify(event)}\n\n`)
    const body = encode(yield* subscribe(terminals, states === "true")).pipe(
      Stream.merge(heartbeat(": ping\n\n"), { haltStrategy: "left" }),
      Stream.interruptWhenDeferred(closing),
      Stream.concat(encode(Stream.fromIterableEffect(last))),
      Stream.encodeText,
    )
    return HttpServerResponse.stream(body, {
      contentType: "text/event-stream",
      headers: { ...unbuffered, connection: "close" },
    })
  })
