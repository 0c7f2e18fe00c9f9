// The two routes that only the user's daemon has. They never change, so that any release can look at any other's.
import * as HttpApiBuilder from "@effect/platform/HttpApiBuilder"
import * as HttpApiEndpoint from "@effect/platform/HttpApiEndpoint"
import * as HttpApiGroup from "@effect/platform/HttpApiGroup"
import * as OpenApi from "@effect/platform/OpenApi"
import { isFinished, type Owner, type Sessions, version } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { decodeBody } from "../api/decode.js"
import { ApiError, refuse } from "../api/errors.js"
import { PtyApi } from "../api/PtyApi.js"

const DaemonStatus = Schema.Struct({
  pid: Schema.Number,
  release: Schema.String,
  running: Schema.Number,
  ended: Schema.Number,
  projects: Schema.Array(Schema.String).annotations({ description: "Those that have terminals" }),
})
export type DaemonStatus = typeof DaemonStatus.Type

const StopRequest = Schema.Struct({ force: Schema.optional(Schema.Boolean) })

const daemon = HttpApiGroup.make("daemon")
  .add(
    HttpApiEndpoint.post("status", "/daemon/status")
      .addSuccess(DaemonStatus)
      .annotate(OpenApi.Summary, "Describe the daemon"),
  )
  .add(
    HttpApiEndpoint.post("stop", "/daemon/stop")
      .setPayload(StopRequest)
      .annotate(
        OpenApi.Summary,
        "Stop it, unless terminals run. There is no answer: the connection closes when it has gone",
      ),
  )
  .addError(ApiError)

export const DaemonApi = PtyApi.add(daemon)

/** The sessions of one project. */
export interface ProjectSessions {
  readonly project: string
  readonly owner: Owner
}

/** How the daemon is made to leave. */
export interface Leaving {
  /** Once this is set, no more requests are served. */
  isLeaving: boolean
  end(why: string): void
}

const namesShown = 20

const atOnce = { concurrency: "unbounded" } as const

type Projects = Effect.Effect<ReadonlyArray<ProjectSessions>, ApiError>

/** `inUse` leaves out the projects that have only records, which are read when a project is first opened. */
export const daemonRoutes = (
  { all, inUse }: { readonly all: Projects; readonly inUse: Projects },
  sessions: Sessions["Type"],
  lifetime: Leaving,
) => {
  const listOf = ({ project, owner }: ProjectSessions) =>
    Effect.map(owner.list, (list) => list.map((info) => ({ ...info, project })))
  const sessionsIn = (projects: Projects) =>
    Effect.map(Effect.flatMap(projects, Effect.forEach(listOf)), (lists) => lists.flat())

  const status = Effect.map(sessionsIn(all), (found): DaemonStatus => {
    const ended = found.filter(isFinished).length
    const projects = [...new Set(found.map(({ project }) => project))]
    return { pid: process.pid, release: version, running: found.length - ended, ended, projects }
  })

  /** A terminal that is killed first is recorded as killed. Closing the registry alone would leave it lost. */
  const endEverything = Effect.gen(function* () {
    lifetime.isLeaving = true
    const killAll = ({ owner }: ProjectSessions) =>
      Effect.flatMap(owner.list, (list) =>
        Effect.forEach(list, ({ id }) => Effect.ignore(Effect.flatMap(owner.get(id), ({ kill }) => kill)), atOnce),
      )
    yield* Effect.forEach(yield* inUse, killAll, atOnce)
    yield* sessions.close
  }).pipe(Effect.ensuring(Effect.sync(() => lifetime.end("it was told to"))))

  const stop = Effect.gen(function* () {
    const { force } = yield* decodeBody(StopRequest)
    const running = (yield* sessionsIn(inUse)).filter((info) => !isFinished(info)).map(({ id }) => id)
    if (running.length > 0 && !force) {
      const names = running.slice(0, namesShown).join(", ") + (running.length > namesShown ? ", …" : "")
      // Clients of every release read the names out of this sentence.
      const message = `Terminals are running: ${names}. See ptyard list --all; then kill them, or add --force.`
      return yield* Effect.fail(refuse("busy", message))
    }
    // The caller learns that all is over when its connection closes, so the programs must end before the listener.
    yield* Effect.uninterruptible(endEverything).pipe(Effect.mapError(({ message }) => refuse("failed", message)))
    return yield* Effect.never
  })

  return HttpApiBuilder.group(DaemonApi, "daemon", (handlers) =>
    handlers.handle("status", () => status).handleRaw("stop", () => stop),
  )
}
