import { openSync } from "node:fs"
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import { fake, inProcess, inSpec, litter, spawnUnscoped, wrap } from "./planting.js"

export const ending = {
  "gives no grace": [
    // A grace of 0 is still a timer, which a pause could put behind the program's own.
    () =>
      inProcess((process) => ({ terminate: Effect.zipRight(process.signal("SIGTERM"), process.signal("SIGKILL")) })),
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
}
