import { createHash } from "node:crypto"
import { Server } from "node:http"
import { duplexPair } from "node:stream"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import { EnvironmentHook } from "@ptyard/core"
import { type Grant, Projects, PtyApi, PtyServer, type PtyServerOptions, Tokens } from "@ptyard/server"
import { FakeDriver, type FakeDriverOptions } from "@ptyard/testing"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as Runtime from "effect/Runtime"
import * as Scope from "effect/Scope"
import * as SubscriptionRef from "effect/SubscriptionRef"
import * as TestClock from "effect/TestClock"
import * as TestContext from "effect/TestContext"
import { onTestFinished } from "vitest"
import { listen, makeApp } from "../../src/host/listen.js"
import { Caller } from "./Caller.js"

/** A real HTTP server whose connections are pipes in memory. */
class PortlessServer extends Server {
  readonly #pipes = new Set<any>()

  override listen(...args: Array<any>) {
    args.at(-1)()
    return this
  }

  override address() {
    return "memory"
  }

  override closeAllConnections() {
    for (const pipe of this.#pipes) pipe.destroy()
  }

  readonly dial = () => {
    const [near, far] = duplexPair()
    near.on("close", () => far.destroy())
    far.on("close", () => near.push(null))
    this.#pipes.add(far)
    this.emit("connection", far)
    return near
  }
}

export const sha256 = (text: string) => createHash("sha256").update(text).digest("hex")

/** Runs a scoped effect until the test ends, or `stop` is called. */
export const untilTestEnds = async <A>(effect: Effect.Effect<A, unknown, Scope.Scope>) => {
  const scope = Effect.runSync(Scope.make())
  const stop = () => Effect.runPromise(Scope.close(scope, Exit.void))
  onTestFinished(stop)
  return { ...(await Effect.runPromise(Scope.extend(effect, scope))), stop }
}

interface Options extends PtyServerOptions {
  fake?: FakeDriverOptions
  projects?: Array<string>
  hook?: (typeof EnvironmentHook.default)["variables"]
  /** Time stands still, but for `advance`. */
  testClock?: boolean
}

/** The routes on the fake driver, with no port and no shell. The tokens are `alice`, `bob` and the read-only `reader`. */
export const inMemory = (options: Options = {}) =>
  untilTestEnds(
    Effect.gen(function* () {
      const fake = new FakeDriver({ raw: true, ...options.fake })
      const grants = yield* SubscriptionRef.make<Record<string, Grant>>({
        [sha256("alice")]: "full",
        [sha256("bob")]: "full",
        [sha256("reader")]: "read-only",
      })
      const services = yield* Layer.build(
        Layer.mergeAll(
          Layer.provideMerge(Projects.layer(options.projects ?? ["/app", "/other project"]), fake.layer),
          Layer.succeed(Tokens, {
            grant: (hash) => Effect.map(grants, (all) => all[hash] ?? "none"),
            changes: grants.changes,
          }),
          options.hook ? Layer.succeed(EnvironmentHook, { variables: options.hook }) : Layer.empty,
          NodeFileSystem.layer,
        ),
      )
      const app = yield* Effect.provide(makeApp(PtyServer.layer(PtyApi, options)), services)
      const remote = new PortlessServer()
      const local = new PortlessServer()
      yield* listen(app, {}, remote)
      yield* listen(PtyServer.trustLocal(app), {}, local)
      const run = Runtime.runPromise(yield* Effect.runtime<never>())
      const nobody = new Caller(remote.dial)
      return {
        fake,
        run,
        nobody,
        alice: nobody.as("alice"),
        bob: nobody.as("bob"),
        local: new Caller(local.dial),
        projects: Context.get(services, Projects),
        setGrant: (token: string, grant: Grant) =>
          run(SubscriptionRef.update(grants, (all) => ({ ...all, [sha256(token)]: grant }))),
        advance: (ms: number) => run(TestClock.adjust(ms)),
      }
    }).pipe((start) =>
      options.testClock
        ? Effect.flatMap(Layer.toRuntime(TestContext.TestContext), (runtime) => Effect.provide(start, runtime))
        : start,
    ),
  )
