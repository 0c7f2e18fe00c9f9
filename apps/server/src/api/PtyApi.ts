import * as HttpApi from "@effect/platform/HttpApi"
import * as HttpApiEndpoint from "@effect/platform/HttpApiEndpoint"
import * as HttpApiGroup from "@effect/platform/HttpApiGroup"
import * as HttpApiSchema from "@effect/platform/HttpApiSchema"
import * as OpenApi from "@effect/platform/OpenApi"
import { CommandList } from "@ptyard/workspace"
import * as Schema from "effect/Schema"
import { Authorization, SocketAuthorization } from "../access/Caller.js"
import { SessionsGroup } from "../sessions/SessionsGroup.js"
import { ApiError } from "./errors.js"
import * as Wire from "./schemas.js"

const { del, get, post, put } = HttpApiEndpoint
const ptyID = HttpApiSchema.param("ptyID", Schema.String)
const name = HttpApiSchema.param("name", Schema.String)

const summary = (text: string) => OpenApi.annotations({ summary: text })
const optionalBody = OpenApi.annotations({
  transform: (operation) => ({ ...operation, requestBody: { ...operation.requestBody, required: false } }),
})

/** With no title of its own, a group that is added to another API takes that of `PtyApi` as its tag. */
const group = <const Id extends string>(id: Id) => HttpApiGroup.make(id).annotate(OpenApi.Title, id)

const pty = group("pty")
  .add(
    get("shells", "/pty/shells")
      .addSuccess(Schema.Array(Wire.Shell))
      .annotateContext(summary("List the machine's shells")),
  )
  .add(
    get("list", "/pty")
      .setUrlParams(Wire.ProjectQuery)
      .addSuccess(Schema.Array(Wire.PtyInfo))
      .annotateContext(summary("List your terminals")),
  )
  .add(
    post("create", "/pty")
      .setUrlParams(Wire.ProjectQuery)
      .setPayload(Wire.CreateRequest)
      .addSuccess(Wire.PtyInfo)
      .annotateContext(optionalBody)
      .annotateContext(summary("Start a program, or the user's shell")),
  )
  .add(
    get("get")`/pty/${ptyID}`
      .setUrlParams(Wire.ProjectQuery)
      .addSuccess(Wire.PtyInfo)
      .annotateContext(summary("Describe a terminal")),
  )
  .add(
    put("update")`/pty/${ptyID}`
      .setUrlParams(Wire.ProjectQuery)
      .setPayload(Wire.UpdateRequest)
      .addSuccess(Wire.PtyInfo)
      .annotateContext(summary("Rename or resize a terminal")),
  )
  .add(
    del("remove")`/pty/${ptyID}`
      .setUrlParams(Wire.ProjectQuery)
      .addSuccess(Schema.Boolean)
      .annotateContext(summary("End a terminal and its processes")),
  )
  .add(
    get("foreground")`/pty/${ptyID}/foreground`
      .setUrlParams(Wire.ProjectQuery)
      .addSuccess(Wire.Foreground)
      .annotateContext(summary("Name the programs that are at work in a terminal")),
  )
  .add(
    post("connectToken")`/pty/${ptyID}/connect-token`
      .setUrlParams(Wire.ProjectQuery)
      .setHeaders(Wire.TicketHeaders)
      .addSuccess(Wire.Ticket)
      .annotateContext(summary("Get a ticket for the socket")),
  )
  .add(
    get("events", "/event")
      .setUrlParams(Wire.EventQuery)
      .addSuccess(Wire.PtyEvent.pipe(HttpApiSchema.withEncoding({ kind: "Json", contentType: "text/event-stream" })))
      .annotateContext(summary("Follow your terminals, as server-sent events")),
  )
  .add(
    get("overview", "/overview")
      .setUrlParams(Wire.ProjectQuery)
      .addSuccess(Wire.Overview)
      .annotateContext(summary("Your terminals in full, with those that have just ended")),
  )
  .add(get("openapi", "/openapi.json").addSuccess(Schema.Object).annotateContext(summary("This document")))
  .middlewareEndpoints(Authorization)
  .add(
    get("connect")`/pty/${ptyID}/connect`
      .setUrlParams(Wire.ConnectQuery)
      .addSuccess(HttpApiSchema.Empty(101))
      .middleware(SocketAuthorization)
      .annotateContext(summary("Open a terminal's WebSocket, with a ticket or a token")),
  )
  .addError(ApiError)

const commands = group("commands")
  .add(
    get("list", "/commands")
      .setUrlParams(Wire.ProjectQuery)
      .addSuccess(CommandList)
      .annotateContext(summary("List the project's commands")),
  )
  .add(
    put("save", "/commands")
      .setUrlParams(Wire.ProjectQuery)
      .setPayload(Wire.SaveRequest)
      .addSuccess(CommandList)
      .annotateContext(summary("Save the project's commands")),
  )
  .add(
    post("run")`/commands/${name}/run`
      .setUrlParams(Wire.ProjectQuery)
      .setPayload(Wire.RunRequest)
      .addSuccess(Wire.PtyInfo)
      .annotateContext(optionalBody)
      .annotateContext(summary("Run a command, or restart it in its terminal")),
  )
  .middleware(Authorization)
  .addError(ApiError)

/** The routes. Serve it as it is, or add it to an API of your own with `addHttpApi`; `PtyServer.layer` implements it. */
export class PtyApi extends HttpApi.make("ptyard")
  .add(pty)
  .add(commands)
  .add(SessionsGroup)
  .annotateContext(OpenApi.annotations({ title: "ptyard", version: "1" })) {}
