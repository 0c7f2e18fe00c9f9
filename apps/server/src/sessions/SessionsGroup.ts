import * as HttpApiEndpoint from "@effect/platform/HttpApiEndpoint"
import * as HttpApiGroup from "@effect/platform/HttpApiGroup"
import * as HttpApiSchema from "@effect/platform/HttpApiSchema"
import * as OpenApi from "@effect/platform/OpenApi"
import { SessionInfo } from "@ptyard/core"
import { type Member, type MemberName, sessionMembers } from "@ptyard/core/remote"
import * as Schema from "effect/Schema"
import { Authorization } from "../access/Caller.js"
import { ApiError } from "../api/errors.js"
import { ProjectQuery } from "../api/schemas.js"
import { describedMembers, FirstRequest, SessionEvent, SpawnRequest, WaitResult } from "./schemas.js"

const SessionQuery = Schema.Struct({
  ...ProjectQuery.fields,
  createdAt: Schema.optional(
    Schema.String.annotations({
      description: "From the session's description. A later one of that id is then unknown",
    }),
  ),
})

const batchesOf = (item: Schema.Schema.Any) =>
  Schema.Array(item).pipe(HttpApiSchema.withEncoding({ kind: "Json", contentType: "application/x-ndjson" }))

const endpoint = (name: string, path: `/${string}`, summary: string) =>
  HttpApiEndpoint.post(name, path).setUrlParams(ProjectQuery).annotateContext(OpenApi.annotations({ summary }))

const memberEndpoint = ([name, { summary, takes = [], streams, holds }]: [string, Member]) => {
  const named = takes.filter((parameter) => parameter !== "...").map((parameter) => [parameter, Schema.Unknown])
  const { body = Schema.Struct(Object.fromEntries(named)), result = Schema.Unknown } =
    describedMembers[name as MemberName] ?? {}
  const declared = endpoint(name, `/pty-sessions/:id/${name}`, summary)
    .setPath(Schema.Struct({ id: Schema.String }))
    .setUrlParams(SessionQuery)
    .addSuccess(streams || holds ? batchesOf(result) : result)
  return takes.length === 0 ? declared : declared.setPayload(body as Schema.Schema<unknown>)
}

const endpoints = [
  endpoint("spawn", "/pty-sessions", "Start a program, or the user's shell")
    .setPayload(SpawnRequest)
    .addSuccess(SessionInfo),
  endpoint("list", "/pty-sessions/list", "List your sessions").addSuccess(Schema.Array(SessionInfo)),
  endpoint("first", "/pty-sessions/first", "Wait for the first of several")
    .setPayload(FirstRequest)
    .addSuccess(WaitResult),
  endpoint("events", "/pty-sessions/events", "Follow your sessions' events").addSuccess(batchesOf(SessionEvent)),
  ...Object.entries(sessionMembers).map(memberEndpoint),
]

/** The endpoints are made from a table, so they share one type. */
type SessionsEndpoint = HttpApiEndpoint.HttpApiEndpoint<string, "POST", never, never, never, never, unknown>

/** One route for each member of the library's `Owner` and `Session`. */
export const SessionsGroup = (endpoints as unknown as ReadonlyArray<SessionsEndpoint>)
  .reduce<HttpApiGroup.HttpApiGroup<"ptySessions", SessionsEndpoint, never>>(
    (group, one) => group.add(one),
    HttpApiGroup.make("ptySessions"),
  )
  .annotate(OpenApi.Title, "ptySessions")
  .middleware(Authorization)
  .addError(ApiError)
