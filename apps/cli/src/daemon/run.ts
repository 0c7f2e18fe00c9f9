import { appendFileSync, chmodSync, existsSync, fstatSync, rmSync } from "node:fs"
import type { Server } from "node:http"
import type { FileSystem } from "@effect/platform/FileSystem"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import { limits, PtyDriver, version } from "@ptyard/core"
import { DiskHistory, DiskRecords } from "@ptyard/core/files"
import { LocalDriver } from "@ptyard/embed"
import { findHome, type Home, makeHome, makeKey } from "@ptyard/embed/daemon"
import { orUndefined } from "@ptyard/posix/internal"
import { serveDaemon } from "@ptyard/server"
import * as Effect from "effect/Effect"
import * as FiberRef from "effect/FiberRef"
import * as HashSet from "effect/HashSet"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import { attempt, checked, defineCommand } from "../Command.js"
import { daemonDeclaration } from "../named/commands/daemon.js"
import { decimal } from "../values.js"
import { gate } from "./gate.js"
import { Lifetime } from "./Lifetime.js"
import { namedTerminals } from "./namedTerminals.js"
import { RecordsLock } from "./RecordsLock.js"
import { Residence } from "./Residence.js"

const stoppingMs = 20_000
/** How long a client that has just connected gets to send its request, and be told that the daemon is leaving. */
const lastCallMs = 100

/** stderr is the log, until somebody removes that file. */
const note = ({ log }: Home, what: string): void => {
  const [line, stderr] = [`${new Date().toISOString()} ${what}\n`, fstatSync(2)]
  orUndefined(() => appendFileSync(stderr.isFile() && stderr.nlink === 0 ? log : 2, line, { mode: 0o600 }))
}

/** Where nothing can be stored, terminals still run, with their history in temporary files. */
const storage = (lock: RecordsLock) =>
  Effect.gen(function* () {
    const take = attempt(() => lock.take(stoppingMs + 5_000))
    if (yield* Effect.acquireRelease(take, () => Effect.sync(() => lock.release())))
      return DiskRecords.layer(lock.directory) as Layer.Layer<never, never, FileSystem>
    yield* Effect.log(`${lock.directory} cannot be made, so no terminal will have a record.`)
    return DiskHistory.layer()
  })

/** Listens again where a socket has been removed. The connections that are open stay so. */
const listenAgain = (server: Server, home: Home): void => {
  if (existsSync(home.socket)) return
  server.close().listen(home.socket, () => orUndefined(() => chmodSync(home.socket, 0o600)))
  note(home, "Its socket was removed, and it has made it again.")
}

const serve = (home: Home, lifetime: Lifetime) =>
  Effect.gen(function* () {
    const [lock, residence] = [new RecordsLock(home), new Residence(home)]
    const driver = Layer.provideMerge(Layer.effect(PtyDriver, namedTerminals(lifetime, residence)), LocalDriver.layer())
    const services = yield* Layer.build(
      Layer.merge(driver, yield* storage(lock)).pipe(Layer.provideMerge(NodeFileSystem.layer)),
    )
    if (home.isPipe) yield* attempt(() => makeKey(home))
    const server = yield* Effect.provide(
      serveDaemon({ socket: home.socket, gate: gate(home, lifetime), lifetime }),
      services,
    )
    server.on("connection", lifetime.onConnection).on("error", () => {})
    // This finalizer is the first to run. Should a later one hang, the guardian still ends the programs.
    yield* Effect.addFinalizer(() => Effect.sync(() => setTimeout(() => process.exit(1), stoppingMs).unref()))
    const stopWatching = residence.watch({
      remake: () => {
        lock.renew()
        listenAgain(server, home)
      },
      onEviction: () => lifetime.end("its directory was removed"),
    })
    yield* Effect.log(`Release ${version} listens, as process ${process.pid}.`)
    process.stdout.write(`listening on ${home.socket}\n`)
    const why = yield* lifetime.run.pipe(
      Effect.onInterrupt(() => Effect.log("Stopping, on a signal.")),
      Effect.ensuring(Effect.sync(stopWatching)),
    )
    yield* Effect.log(`Stopping, since ${why}.`)
    // Closing a listener resets the connections in its queue, and their clients could not tell whether it had acted.
    orUndefined(() => home.isPipe || rmSync(home.socket))
    yield* Effect.sleep(lastCallMs)
  })

/** `ptyard daemon run`. Whoever started it waits for the line on stdout, and stderr is its log. */
export const command = defineCommand({
  ...daemonDeclaration,
  operands: "words",
  run: ({ values }) =>
    Effect.gen(function* () {
      const lingerSeconds = (yield* decimal("linger", values.linger, 0, limits.timeoutSeconds)) ?? 60
      const home = yield* checked(() => findHome())
      yield* checked(() => makeHome(home))
      // Shells' start-up files go where the daemon keeps watch, and not in a caller's directory that may not last.
      process.env[home.isPipe ? "TEMP" : "TMPDIR"] = home.directory
      process.umask(0o077)
      const loggers = HashSet.make(
        Logger.make<unknown, unknown>(({ message }) => note(home, [message].flat().join(" "))),
      )
      yield* Effect.locally(serve(home, new Lifetime(lingerSeconds * 1_000)), FiberRef.currentLoggers, loggers)
      return 0
    }),
})
