// Faulty drivers. Each wraps a good one, and plants one fault.
import { closeSync, openSync } from "node:fs"
import { PtyDriver, type PtyProcess, SpawnError } from "@ptyard/core"
import { NodePtyDriver } from "@ptyard/driver-node-pty"
import { conformanceFake } from "@ptyard/testing"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as Scope from "effect/Scope"

/** What the faults leave open, for the test to close. */
export const litter = { scopes: [], descriptors: [] }

export const sweepLitter = async () => {
  for (const fd of litter.descriptors.splice(0)) closeSync(fd)
  for (const scope of litter.scopes.splice(0)) await Effect.runPromise(Scope.close(scope, Exit.void))
}

const fake = (capabilities?) => conformanceFake(capabilities).layer

const wrap = (good, change) =>
  Layer.provideMerge(
    Layer.effect(
      PtyDriver,
      Effect.map(PtyDriver, (driver) => ({ ...driver, ...change(driver) })),
    ),
    good,
  )

const members = "pid exit write resize signal setFlowing reader modes terminate hasSurvivors disown".split(" ")

const copyOf = (process) =>
  Object.fromEntries(
    members.map((name) => [name, typeof process[name] === "function" ? process[name].bind(process) : process[name]]),
  )

/** `plant` is called at each spawn, and may change its `spec`, its `output` and its `process`. */
const faulty = (plant, good = fake()) =>
  wrap(good, (driver) => ({
    spawn: (spec, onOutput) =>
      Effect.suspend(() => {
        const fault = plant(spec, onOutput)
        return Effect.map(driver.spawn({ ...spec, ...fault.spec }, fault.output ?? onOutput), (process) => ({
          ...copyOf(process),
          ...fault.process?.(process),
        }))
      }),
  }))

const inProcess = (change, good?) => faulty((spec) => ({ process: (process) => change(process, spec) }), good)
const inSpec = (change, good?) => faulty((spec) => ({ spec: change(spec) }), good)

const claiming = (capability) =>
  wrap(fake({ [capability]: false }), ({ capabilities }) => ({ capabilities: { ...capabilities, [capability]: true } }))

const spawnUnscoped = (driver, spec, onOutput) =>
  Effect.flatMap(Scope.make(), (scope) => {
    litter.scopes.push(scope)
    return Effect.map(Scope.extend(driver.spawn(spec, onOutput), scope), (process) => ({ process, scope }))
  })

/** By fault: the driver, the case that must catch it, and what that must say. */
export const faults = {
  "drops the tail": [
    () =>
      faulty((_, onOutput) => {
        let length = 0
        return {
          output: (bytes) => {
            length += bytes.length
            if (length < 190_000) onOutput(bytes)
          },
        }
      }),
    "delivers the last byte before reporting exit",
    /expected 198894 bytes, and got 18\d+/,
  ],
  "reports exit early": [
    () => faulty((_, onOutput) => ({ output: (bytes) => setTimeout(onOutput, 100, bytes) })),
    "delivers the last byte before reporting exit",
    /The output at exit/,
  ],
  "drops what is unread at the exit of a paused program": [
    () =>
      faulty((_, onOutput) => {
        let flowing = true
        return {
          output: (bytes) => flowing && onOutput(bytes),
          process: (process) => ({
            setFlowing: (on) => {
              flowing = on
              process.setFlowing(on)
            },
          }),
        }
      }),
    "delivers the last byte and reports exit while output is paused",
    /and got 0/,
  ],
  "goes on delivering after the exit": [
    () =>
      faulty((_, onOutput) => ({
        process: (process) => {
          Effect.runFork(
            Effect.andThen(Effect.andThen(process.exit, Effect.sleep(1)), () => onOutput(Uint8Array.of(46))),
          )
        },
      })),
    "reports exit though a grandchild keeps writing",
    /1 bytes of output came after the exit/,
  ],
  "waits for a grandchild before it reports exit": [
    () =>
      inProcess((process) => ({
        exit: Effect.zipLeft(
          process.exit,
          Effect.repeat(Effect.delay(process.hasSurvivors, 5), { while: (yes) => yes }),
        ),
      })),
    "reports exit though a grandchild holds the terminal",
    /Gave up .* waiting for the exit/,
  ],
  "reuses its read buffer": [
    () =>
      faulty((_, onOutput) => {
        const buffer = new Uint8Array(8_192)
        return {
          output: (bytes) => {
            buffer.set(bytes)
            onOutput(buffer.subarray(0, bytes.length))
          },
        }
      }),
    "delivers the last byte before reporting exit",
    /The output at exit/,
  ],
  "decodes output as text": [
    () => faulty((_, onOutput) => ({ output: (bytes) => onOutput(Buffer.from(Buffer.from(bytes).toString())) })),
    "delivers all 256 byte values from the program",
    /From byte 128/,
  ],
  "decodes input as text": [
    () => inProcess((process) => ({ write: (bytes) => process.write(Buffer.from(Buffer.from(bytes).toString())) })),
    "delivers all 256 byte values to the program",
    /What the program read/,
  ],
  "garbles a control character at the end of a write": [
    () =>
      inProcess((process) => ({
        write: (bytes) => process.write(bytes.map((byte, at) => (at === bytes.length - 1 && byte < 32 ? 0 : byte))),
      })),
    "delivers the same input however it is cut into writes",
    /What came back.*The generated value/,
  ],
  "reorders writes": [
    () =>
      inProcess((process) => ({ write: (bytes) => Effect.delay(process.write(bytes), bytes.length > 100 ? 5 : 0) })),
    "keeps concurrent writes whole",
    /From byte 0/,
  ],
  "interleaves writes": [
    () =>
      inProcess((process) => ({
        write: (bytes) =>
          Effect.forEach(
            [bytes.subarray(0, 32_768), bytes.subarray(32_768)].filter(({ length }) => length > 0),
            process.write,
          ),
      })),
    "keeps concurrent writes whole",
    /From byte 32768/,
  ],
  "queues writes without bound": [
    () => inProcess((process) => ({ write: (bytes) => Effect.forkDaemon(Effect.ignore(process.write(bytes))) })),
    "holds a write while the program does not read",
    /returned, though the program reads nothing/,
  ],
  "finishes a write that was interrupted": [
    () =>
      inProcess((process) => ({
        write: (bytes) =>
          Effect.flatMap(Effect.forkDaemon(process.write(bytes)), (fiber) => Effect.flatten(fiber.await)),
      })),
    "drops the unsent rest of an interrupted write",
    /The whole of an interrupted write arrived/,
  ],
  "hands unsent input to the next program": [
    () => {
      let unsent: Uint8Array | undefined
      return inProcess((process) => {
        if (unsent) Effect.runFork(Effect.ignore(process.write(unsent)))
        return {
          write: (bytes) => {
            unsent = bytes
            return process.write(bytes)
          },
        }
      })
    },
    "never sends one program's unread input to the next",
    /but got "stale"/,
  ],
  "takes a write after exit": [
    () => inProcess((process) => ({ write: (bytes) => Effect.ignore(process.write(bytes)) })),
    "fails a write as Exited",
    /but got "success"/,
  ],
  "ignores resize": [
    () => inProcess(() => ({ resize: () => Effect.void })),
    "has the new size once a resize returns",
    /expected "47 133", but got "24 80"/,
  ],
  "swaps rows and columns": [
    () => inSpec(({ size }) => ({ size: { cols: size.rows, rows: size.cols } })),
    "has its size from the program's first instruction",
    /but got "133 47"/,
  ],
  "resizes the newest terminal, as a reused descriptor would": [
    () => {
      let newest: PtyProcess
      return inProcess((process) => {
        newest = process
        return { resize: (size) => newest.resize(size) }
      })
    },
    "ignores a resize, a signal and a pause",
    /but got "7 11"/,
  ],
  "reports death by a signal as success": [
    () =>
      inProcess((process) => ({
        exit: Effect.map(process.exit, ({ exitCode }) => ({ exitCode: exitCode ?? 0, signal: null })),
      })),
    "reports death by a signal as that signal",
    /but got {"exitCode":0/,
  ],
  "drops empty arguments": [
    () => inSpec(({ args }) => ({ args: args.filter(Boolean) })),
    "passes arguments exactly",
    /The arguments/,
  ],
  "adds a variable of the host's": [
    () => inSpec(({ env }) => ({ env: { ...env, HOST_SECRET: "hunter2" } })),
    "gives the program exactly its environment",
    /but got \["HOST_SECRET"\]/,
  ],
  "ignores the directory": [() => inSpec(() => ({ cwd: "/" })), "starts the program in its directory", /but got "\/"/],
  "gives no reason for a failed spawn": [
    () =>
      wrap(fake(), (driver) => ({
        spawn: (spec, onOutput) =>
          Effect.mapError(driver.spawn(spec, onOutput), ({ message }) => new SpawnError({ reason: "Failed", message })),
      })),
    "refuses a program that does not exist",
    /but got "SpawnError Failed"/,
  ],
  "counts pauses": [
    () =>
      inProcess((process) => {
        let pauses = 0
        return {
          setFlowing: (on) => {
            pauses = Math.max(0, pauses + (on ? -1 : 1))
            process.setFlowing(pauses === 0)
          },
        }
      }),
    "needs one resume however often it was paused",
    /Gave up .* waiting for output after a resume/,
  ],
  "gives no grace": [
    () => inSpec(() => ({ graceMs: 0 })),
    "leaves a program that handles SIGTERM undisturbed",
    /SIGKILL/,
  ],
  "leaks a child that has left the session": [
    () => inSpec(() => ({ reach: "session" })),
    "ends what has left by setsid or a double fork",
    /but got \["detached","daemon"\]/,
  ],
  "kills beyond its reach": [
    () => inSpec(() => ({ reach: "tree" })),
    "spares what has left the session",
    /but got \[\]/,
  ],
  "kills only the program, and leaks its children": [
    () => inProcess((process) => ({ terminate: Effect.zipLeft(process.signal("SIGKILL"), process.exit) })),
    "ends background jobs and orphans",
    /but got \["child","job","orphan"\]/,
  ],
  "kills every program at once": [
    () => {
      const all = []
      return inProcess((process) => {
        all.push(process)
        return { terminate: Effect.forEach(all, (one) => one.terminate) }
      })
    },
    "touches nothing that another spawn started",
    /Another program's children/,
  ],
  "ignores disown": [
    () => inProcess(() => ({ disown: Effect.void })),
    "lets disowned survivors outlive",
    /but got \[\]/,
  ],
  "leaves the program running when its scope closes": [
    () =>
      wrap(fake(), (driver) => ({
        spawn: (spec, onOutput) => Effect.map(spawnUnscoped(driver, spec, onOutput), ({ process }) => process),
      })),
    "ends the program and its children when the scope closes",
    /The children that still run/,
  ],
  "leaks the program of an interrupted spawn": [
    () =>
      wrap(fake(), (driver) => ({
        spawn: (spec, onOutput) =>
          spawnUnscoped(driver, spec, onOutput).pipe(
            Effect.zipLeft(Effect.sleep(10)),
            Effect.tap(({ scope }) => Effect.addFinalizer((exit) => Scope.close(scope, exit))),
            Effect.map(({ process }) => process),
          ),
      })),
    "leaves no process when a spawn is interrupted",
    /Gave up .* waiting for the processes of interrupted spawns to go. The last answer: "\d/,
  ],
  "leaks a descriptor of the host's at each spawn": [
    () => inSpec(() => void litter.descriptors.push(openSync("/dev/null", "r"))),
    "leaks none of the host's descriptors",
    /Gave up .* waiting for the host's descriptors/,
  ],
  "keeps a terminal open after exit": [
    () => inSpec(() => void litter.descriptors.push(openSync("/dev/ptmx", "r+"))),
    "frees the terminal at exit",
    /Gave up .* waiting for the host's descriptors/,
  ],
  "passes a descriptor on to the program": [
    () => inSpec(({ args }) => ({ args: ["-c", 'exec sh "$@" 7</dev/null', "sh", ...args] }), NodePtyDriver.layer),
    "gives a program its terminal as 0, 1 and 2",
    /"7 \/dev\/null"/,
  ],
  "gives the program no controlling terminal": [
    () => inSpec(({ args }) => ({ command: "setsid", args: ["--wait", "sh", ...args] }), NodePtyDriver.layer),
    "joins stdout, stderr and /dev/tty",
    /\/dev\/tty/,
  ],
  "passes an ignored SIGPIPE on to the program": [
    () => inSpec(({ args }) => ({ args: ["-c", `trap '' PIPE; exec sh "$@"`, "sh", ...args] }), NodePtyDriver.layer),
    "reports death by a signal as that signal",
    /expected {"exitCode":null,"signal":"SIGPIPE"}/,
  ],
  "takes every sleeping program for a reader": [
    () => inProcess(() => ({ reader: Effect.succeed({ state: "reading", thread: 1, sleeps: 1 }) })),
    "calls a program busy that sleeps",
    /is said to be reading/,
  ],
  "remembers the first modes": [
    () => inProcess((process) => ({ modes: Effect.runSync(Effect.cached(process.modes)) })),
    "follows the terminal's echo and line mode",
    /The modes/,
  ],
  "claims to resize": [
    () => claiming("resize"),
    "has its size from the program's first instruction",
    /but got "24 80"/,
  ],
  "claims to pause": [() => claiming("pause"), "blocks a paused program", /A paused program printed/],
  "claims to signal": [() => claiming("signal"), "delivers each signal", /DriverError/],
  "claims exact signals": [
    () => claiming("exactSignals"),
    "reports death by a signal as that signal",
    /"exitCode":129/,
  ],
  "claims to inspect": [() => claiming("inspect"), "follows the terminal's echo and line mode", /but got undefined/],
  "claims to honour the reach": [() => claiming("reach"), "ends what has left by setsid", /"detached","daemon"/],
  "claims to set the environment": [() => claiming("environment"), "gives the program exactly its environment", /HOME/],
}
