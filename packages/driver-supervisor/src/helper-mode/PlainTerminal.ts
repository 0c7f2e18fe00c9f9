import type { Socket } from "node:net"
import { DriverError, type ExitStatus, type PtyProcess, SpawnError, TerminateError } from "@ptyard/core"
import { WriteQueue, writeTo } from "@ptyard/posix/internal"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberId from "effect/FiberId"
import { deadline } from "../driver/timeouts.js"
import { FrameChannel, unexpected } from "../protocol/FrameChannel.js"
import { driverError } from "../protocol/failures.js"
import { type Frame, sizes } from "../protocol/frames.js"
import { ProtocolError } from "../protocol/ProtocolError.js"
import { decodeExit, isUnitName, stoppedStatus } from "../protocol/payloads.js"

/** The part of the stopping time that STOP gets to leave this process. */
const stuckShare = 0.2
const stuck = "STOP was stuck behind unread input, so the connection was dropped. That ends the program, unconfirmed."

/** One terminal over frames 2–8 alone, on a socket where a helper writes START. */
export class PlainTerminal {
  readonly #channel: FrameChannel
  readonly #onOutput: (bytes: Uint8Array) => void
  readonly #started = Deferred.unsafeMake<void, SpawnError | DriverError>(FiberId.none)
  readonly #exit = Deferred.unsafeMake<ExitStatus, DriverError>(FiberId.none)
  readonly #writes = new WriteQueue((bytes) => {
    if (this.#channel.congested || this.#state !== "running") return 0
    const piece = bytes.subarray(0, sizes.data)
    this.#channel.send("INPUT", piece)
    return piece.length
  }, "when told")
  #state: "starting" | "running" | "stopping" | "over" = "starting"

  readonly started: Effect.Effect<void, SpawnError | DriverError> = Deferred.await(this.#started)

  constructor(socket: Socket, onOutput: (bytes: Uint8Array) => void) {
    this.#onOutput = onOutput
    this.#channel = new FrameChannel(
      "client",
      { input: socket, output: socket },
      {
        onFrame: (frame) => (this.#state === "over" ? undefined : this.#receive(frame)),
        onEnd: (fault) => this.fail(fault?.message ?? "It hung up without reporting an exit."),
      },
    )
    socket.on("drain", () => this.#writes.advance())
  }

  /** Drops the connection, which ends the program. */
  fail(why: string): void {
    const error = driverError("Disconnected", `Lost the supervisor. ${why}`)
    Deferred.unsafeDone(this.#started, Exit.fail(error))
    this.#finish(error)
  }

  process({ writeMs, stopMs }: { readonly writeMs: number; readonly stopMs: number }): PtyProcess {
    const exit = Deferred.await(this.#exit)
    const stop = Effect.suspend(() => {
      if (this.#state === "over") return Effect.void
      if (this.#state === "running") this.#channel.send("STOP")
      this.#state = "stopping"
      // Behind input that the daemon has stopped reading, STOP never arrives. Hanging up ends the program too.
      const hangUpIfStuck = () => this.#channel.congested && this.fail(stuck)
      return Effect.asVoid(exit).pipe(deadline(stopMs * stuckShare, hangUpIfStuck))
    })
    return {
      pid: undefined,
      exit,
      write: (bytes) => writeTo(this.#writes, bytes, writeMs),
      resize: () => Effect.void,
      signal: () =>
        driverError("Unsupported", "A version 1 supervisor cannot send signals. Kill the session, or type Ctrl-C."),
      setFlowing: () => {},
      reader: Effect.succeed({ state: "unknown" }),
      modes: Effect.succeed(undefined),
      terminate: stop.pipe(
        deadline(stopMs, () => this.fail(`It did not stop the program within ${stopMs} ms.`)),
        Effect.mapError(({ message }) => new TerminateError({ survivors: [], message })),
      ),
      hasSurvivors: Effect.sync(() => this.#state !== "over"),
      disown: Effect.void,
    }
  }

  #receive({ type, payload }: Frame): ProtocolError | undefined {
    const starting = this.#state === "starting"
    if (type === "OUTPUT") this.#onOutput(payload)
    else if (type === "STARTED" && starting && isUnitName(payload.toString())) {
      this.#state = "running"
      Deferred.unsafeDone(this.#started, Exit.void)
    } else if (type === "EXIT" && !starting) {
      const status = decodeExit(payload)
      if (status instanceof ProtocolError) return status
      this.#finish(status)
    } else if (type === "STOPPED" && this.#state === "stopping") this.#finish(stoppedStatus)
    else if (type === "ERROR") {
      const message = payload.toString()
      Deferred.unsafeDone(this.#started, Exit.fail(new SpawnError({ reason: "Failed", message })))
      this.fail(message)
    } else return unexpected(type)
    return undefined
  }

  #finish(outcome: ExitStatus | DriverError): void {
    if (this.#state === "over") return
    this.#state = "over"
    this.#channel.destroy()
    const failed = outcome instanceof DriverError
    this.#writes.close(failed ? outcome : undefined)
    Deferred.unsafeDone(this.#exit, failed ? Exit.fail(outcome) : Exit.succeed(outcome))
  }
}
