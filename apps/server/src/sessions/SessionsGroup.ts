import * as HttpApiEndpoint from "@effect/platform/HttpApiEndpoint"
import * as HttpApiGroup from "@effect/platform/HttpApiGroup"
import * as HttpApiSchema from "@effect/platform/HttpApiSchema"
import * as OpenApi from "@effect/platform/OpenApi"
import { SessionInfo } from "@ptyard/core"
import { type Call, forEachCall, SessionEvent, sessionCalls, spawning, spawnOptions } from "@ptyard/core/internal"
import * as Record from "effect/Record"
import * as Schema from "effect/Schema"
import * as SchemaAST from "effect/SchemaAST"
import { Authorization } from "../access/Caller.js"
import { ApiError } from "../api/errors.js"
import { ProjectQuery } from "../api/schemas.js"
import { linesOfJson } from "./respond.js"

const SessionQuery = Schema.Struct({
  ...ProjectQuery.fields,
  createdAt: Schema.optional(
    Schema.String.annotations({
      description: "From the session's description. A later one of that id is then unknown",
    }),
  ),
})

export const SessionsNamed = Schema.Struct({
  ids: Schema.Array(Schema.String),
  createdAt: Schema.optional(Schema.Array(Schema.Number).annotations({ description: "For each id, as in the query" })),
})

const { wait, forget } = sessionCalls

/** The calls that are not one session's. */
const ownerCalls = {
  spawn: {
    summary: "Start a program, or the user's shell",
    options: {
      ...spawnOptions,
      record: Schema.String.annotations({ description: "In the daemon, the absolute path of an asciicast to write" }),
    },
    gives: SessionInfo,
    fails: spawning,
  },
  list: { summary: "List your sessions", gives: Schema.Array(SessionInfo) },
  first: {
    ...wait,
    summary: "Wait for the first of several",
    options: { ids: SessionsNamed.fields.ids, createdAt: SessionsNamed.fields.createdAt.from, ...wait.options },
  },
  check: {
    ...wait,
    summary: "Fail as a wait with these options would, before anything is started",
    gives: Schema.Void,
  },
  events: { summary: "Follow your sessions' events", gives: SessionEvent, kind: "stream" },
  reader: { ...forget, summary: "Free a read position in all your sessions when this request ends", kind: "hold" },
} satisfies Record<string, Call>

export type OwnerCallName = keyof typeof ownerCalls

/** JSON has no undefined, so such a result is null. */
const answerOf = ({ gives, kind }: Call): Schema.Schema.Any => {
  const isNothing = (ast: SchemaAST.AST): boolean => SchemaAST.isUndefinedKeyword(ast) || SchemaAST.isVoidKeyword(ast)
  const members = SchemaAST.isUnion(gives.ast) ? gives.ast.types : [gives.ast]
  const result = Schema.make(SchemaAST.Union.make(members.map((ast) => (isNothing(ast) ? SchemaAST.null : ast))))
  return kind === undefined
    ? result
    : Schema.Array(result).pipe(HttpApiSchema.withEncoding({ kind: "Json", contentType: linesOfJson }))
}

const endpointOf = (name: string, path: `/${string}`, call: Call) => {
  const { summary, argument, options = {}, fails = {} } = call
  const tags = Object.keys(fails).join(", ")
  const description = tags === "" ? undefined : `An error's cause is one of ${tags}.`
  const declared = HttpApiEndpoint.post(name, path)
    .addSuccess(answerOf(call))
    .annotateContext(OpenApi.annotations({ summary, ...(description && { description }) }))
  const fields = {
    ...(argument && { [argument.name]: argument.schema }),
    ...Record.map(options, (schema) => Schema.optionalWith(schema, { exact: true })),
  }
  return Record.isEmptyRecord(fields) ? declared : declared.setPayload(Schema.Struct(fields) as never)
}

const endpoints = [
  ...Object.entries(ownerCalls).map(([name, call]) =>
    endpointOf(name, name === "spawn" ? "/pty-sessions" : `/pty-sessions/${name}`, call).setUrlParams(ProjectQuery),
  ),
  ...Object.values(
    forEachCall((call, name) =>
      // A remote handle cannot ask again once its session is removed, so that answer describes it a last time.
      endpointOf(name, `/pty-sessions/:id/${name}`, name === "remove" ? { ...call, gives: SessionInfo } : call)
        .setPath(Schema.Struct({ id: Schema.String }))
        .setUrlParams(SessionQuery),
    ),
  ),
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
