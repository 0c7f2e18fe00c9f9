import { randomUUID } from "node:crypto"
import * as HttpServerResponse from "@effect/platform/HttpServerResponse"
import type { SessionEvent } from "@ptyard/core"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import type { Caller } from "../access/Caller.js"
import type { ApiError } from "../api/errors.js"
import type { PtyEvent } from "../api/schemas.js"
import { heartbeat, unbuffered } from "../api/streaming.js"
import { exitCodeOf, toPtyInfo } from "../terminals/info.js"
import { callersTerminals } from "../terminals/Terminals.js"

const newId = (): string => `evt_${randomUUID().replaceAll("-", "")}`

const translate = ({ type, info }: SessionEvent): PtyEvent => {
  const id = newId()
  if (type === "exited") return { id, type: "pty.exited", properties: { id: info.id, exitCode: exitCodeOf(info) } }
  if (type === "removed") return { id, type: "pty.deleted", properties: { id: info.id } }
  return { id, type: `pty.${type}`, properties: { info: toPtyInfo(info) } }
}

/** `GET /event`. A listener that falls too far behind is cut off, and starts afresh when it comes back. */
export const events: Effect.Effect<HttpServerResponse.HttpServerResponse, ApiError, Caller | Scope.Scope> = Effect.gen(
  function* () {
    const { principal, project, owner, shared, isListed } = yield* callersTerminals
    const closing = yield* shared.connections.enter({ principal, project })
    const changes = (yield* owner.events).pipe(
      // The start of a kill changes nothing that this API shows.
      Stream.filter(({ info }) => info.status !== "killing"),
      Stream.mapConcat((event): ReadonlyArray<SessionEvent> => {
        if (isListed(event.info)) return [event]
        return event.type === "exited" ? [event, { ...event, type: "removed" }] : []
      }),
      Stream.map(translate),
      Stream.catchAll(() => Stream.empty),
    )
    const body = Stream.succeed<PtyEvent>({ id: newId(), type: "server.connected", properties: {} }).pipe(
      Stream.concat(changes),
      Stream.map((event) => `data: ${JSON.stringify(event)}\n\n`),
      Stream.merge(heartbeat(": ping\n\n"), { haltStrategy: "left" }),
      Stream.interruptWhenDeferred(closing),
      Stream.encodeText,
    )
    return HttpServerResponse.stream(body, {
      contentType: "text/event-stream",
      headers: { ...unbuffered, connection: "close" },
    })
  },
)
