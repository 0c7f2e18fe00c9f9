import { InvalidArgumentError, isFinished, type Owner, type SessionInfo, version } from "@ptyard/core"
import type { DaemonRoute, ProjectSessions } from "@ptyard/server/internal"
import * as Effect from "effect/Effect"
import { attach } from "./attach.js"
import { waitRoutes } from "./dialogue.js"
import type { Lifetime } from "./Lifetime.js"
import { read } from "./read.js"
import { bodyOf, type Listed, type Requests } from "./requests.js"
import { screen } from "./screen.js"

const stateOf = (owner: Owner, info: SessionInfo): Effect.Effect<Listed["state"]> =>
  isFinished(info)
    ? Effect.succeed("ended")
    : owner.get(info.id).pipe(
        Effect.flatMap((session) => session.activity),
        Effect.map((activity) => (activity === "unknown" ? "running" : activity)),
        Effect.orElseSucceed(() => "running" as const),
      )

const listOf = ({ project, owner }: ProjectSessions): Effect.Effect<ReadonlyArray<Listed>> =>
  Effect.flatMap(owner.list, (all) =>
    Effect.forEach(
      all,
      (info) => {
        const { id: name, exitCode, signal, title, command, args, cwd, pid } = info
        const rest = { exitCode, signal, project, title, command: [command, ...args], cwd, pid }
        return Effect.map(stateOf(owner, info), (state) => ({ name, state, ...rest }))
      },
      { concurrency: "unbounded" },
    ),
  )

const everySession = ({ all }: Parameters<DaemonRoute>[0]) =>
  Effect.map(
    Effect.flatMap(all, (projects) => Effect.forEach(projects, ({ owner }) => owner.list)),
    (lists) => lists.flat(),
  )

/** What the commands ask of the daemon, beyond the session routes. */
export const daemonRoutes = (lifetime: Lifetime): Record<keyof Requests | "attach", DaemonRoute> => ({
  ...waitRoutes(),
  read,
  screen,
  attach,
  list: ({ requested, all }) =>
    Effect.gen(function* () {
      const projects = (yield* bodyOf("list")).all ? yield* all : [yield* requested]
      return (yield* Effect.forEach(projects, listOf, { concurrency: "unbounded" })).flat()
    }),
  kill: ({ requested }) =>
    Effect.gen(function* () {
      const session = yield* (yield* requested).owner.get((yield* bodyOf("kill")).name)
      // `remove` alone would leave what has outlived a program that ended by itself.
      yield* Effect.uninterruptible(Effect.andThen(session.kill, session.remove))
    }),
  status: (projects) =>
    Effect.map(everySession(projects), (sessions): Requests["status"]["reply"] => {
      const ended = sessions.filter(isFinished).length
      return { pid: process.pid, release: version, running: sessions.length - ended, ended }
    }),
  stop: (projects) =>
    Effect.gen(function* () {
      const { force } = yield* bodyOf("stop")
      const running = (yield* everySession(projects)).filter((info) => !isFinished(info))
      if (running.length > 0 && !force) {
        const names =
          running
            .slice(0, 20)
            .map(({ id }) => id)
            .join(", ") + (running.length > 20 ? ", …" : "")
        const message = `Terminals are running: ${names}. See ptyard list --all; then kill them, or add --force.`
        return yield* new InvalidArgumentError({ field: "force", message })
      }
      // The caller learns that all is over when its connection closes, so the programs must end before the listener.
      const closeAll = Effect.forEach(yield* projects.all, ({ owner }) => owner.close, { concurrency: "unbounded" })
      yield* Effect.uninterruptible(
        Effect.ensuring(
          closeAll,
          Effect.sync(() => lifetime.end("it was told to")),
        ),
      )
      return yield* Effect.never
    }),
})
