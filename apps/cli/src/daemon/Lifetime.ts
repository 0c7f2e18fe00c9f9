import { existsSync, renameSync, rmSync, watch, writeFileSync } from "node:fs"
import type { Socket } from "node:net"
import type { SpawnObserver } from "@ptyard/core"
import type { Home, RunningTerminal } from "@ptyard/embed/daemon"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"

/** Decides when the daemon leaves, and keeps the list by which the next command learns what a killed one held. */
export class Lifetime {
  readonly #held = new Set<RunningTerminal>()
  readonly #over = Effect.runSync(Deferred.make<string>())
  #connections = 0
  #timer: NodeJS.Timeout | undefined
  #hasLingered = false
  #isClosing = false

  constructor(
    readonly home: Home,
    readonly lingerMs: number,
  ) {}

  readonly observer: SpawnObserver["Type"] = {
    observe: ({ owner, id }) => {
      // The server names an owner after its principal and its project.
      const terminal = { project: owner.replace(/^\w+:/, ""), name: id }
      const change = (how: "add" | "delete") =>
        Effect.sync(() => {
          this.#held[how](terminal)
          this.#changed()
        })
      return Effect.as(
        Effect.acquireRelease(change("add"), () => change("delete")),
        () => Effect.void,
      )
    },
  }

  /** An open connection delays the end, but does not start the wait afresh. */
  readonly onConnection = (socket: Pick<Socket, "once">): void => {
    this.#connections++
    socket.once("close", () => {
      this.#connections--
      this.#leaveIfIdle()
    })
  }

  /** Waits, from when the daemon listens, for the reason to leave. If it is interrupted, the terminals count as lost. */
  readonly run: Effect.Effect<string> = Effect.acquireUseRelease(
    Effect.sync(() => {
      this.#changed()
      return this.#watchSocket()
    }),
    () => Effect.tap(this.#over, () => this.#record([])),
    (watcher) =>
      Effect.sync(() => {
        this.#isClosing = true
        clearTimeout(this.#timer)
        watcher?.close()
      }),
  )

  end(why: string): void {
    Deferred.unsafeDone(this.#over, Effect.succeed(why))
  }

  #changed(): void {
    if (this.#isClosing) return
    this.#record([...this.#held])
    clearTimeout(this.#timer)
    this.#hasLingered = false
    if (this.#held.size > 0) return
    this.#timer = setTimeout(() => {
      this.#hasLingered = true
      this.#leaveIfIdle()
    }, this.lingerMs)
  }

  #leaveIfIdle(): void {
    if (this.#hasLingered && this.#connections === 0) this.end("it has no terminals")
  }

  #record(terminals: ReadonlyArray<RunningTerminal>): void {
    const { running } = this.home
    try {
      if (terminals.length === 0) rmSync(running, { force: true })
      else {
        writeFileSync(`${running}.new`, JSON.stringify(terminals), { mode: 0o600 })
        renameSync(`${running}.new`, running)
      }
    } catch {
      // A full disk must not keep a terminal from starting. It costs only the notice after a crash.
    }
  }

  /** Without its socket nobody could reach the daemon's programs again, or end them. */
  #watchSocket(): ReturnType<typeof watch> | undefined {
    if (process.platform === "win32") return undefined
    try {
      const check = () => existsSync(this.home.socket) || this.end("its socket was removed")
      return watch(this.home.directory, check).on("error", check)
    } catch {
      // The user's quota of watches is spent.
      return undefined
    }
  }
}
