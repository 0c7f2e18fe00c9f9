import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import { limits, SpawnObserver, version } from "@ptyard/core"
import { DiskHistory } from "@ptyard/core/files"
import { LocalDriver } from "@ptyard/embed"
import { findHome, makeHome } from "@ptyard/embed/daemon"
import { serveDaemon } from "@ptyard/server/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { checked, defineCommand } from "../Command.js"
import { daemonDeclaration } from "../named/commands/daemon.js"
import { decimal } from "../values.js"
import { Lifetime } from "./Lifetime.js"

const stoppingMs = 20_000

const note = (what: string) => Effect.sync(() => process.stderr.write(`${new Date().toISOString()} ${what}\n`))

/** `ptyard daemon run`. Whoever started it waits for the line on stdout, and stderr is its log. */
export const command = defineCommand({
  ...daemonDeclaration,
  operands: "words",
  run: ({ values }) =>
    Effect.gen(function* () {
      const lingerSeconds = (yield* decimal("linger", values.linger, 0, limits.timeoutSeconds)) ?? 60
      const home = yield* checked(() => findHome())
      yield* checked(() => makeHome(home))
      const lifetime = new Lifetime(home, lingerSeconds * 1_000)
      const services = yield* Layer.build(
        Layer.mergeAll(LocalDriver.layer(), DiskHistory.layer(), Layer.succeed(SpawnObserver, lifetime.observer)).pipe(
          Layer.provideMerge(NodeFileSystem.layer),
        ),
      )
      const options = {
        socket: home.socket,
        onStop: () => lifetime.end("it was told to"),
        onConnection: lifetime.onConnection,
      }
      yield* Effect.provide(serveDaemon(options), services)
      // This finalizer is the first to run. Should a later one hang, the guardian still ends the programs.
      yield* Effect.addFinalizer(() => Effect.sync(() => setTimeout(() => process.exit(1), stoppingMs).unref()))
      yield* note(`Release ${version} listens, as process ${process.pid}.`)
      process.stdout.write(`listening on ${home.socket}\n`)
      const why = yield* Effect.onInterrupt(lifetime.run, () => note("Stopping, on a signal."))
      yield* note(`Stopping, since ${why}.`)
      return 0
    }),
})
