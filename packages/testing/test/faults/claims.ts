import * as Effect from "effect/Effect"
import { claiming, inProcess } from "./planting.js"

export const claims = {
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
  "always names the program itself as the foreground": [
    () => inProcess(({ pid }) => ({ foreground: Effect.succeed({ pid, name: "sh" }) })),
    "names the program that has the terminal",
    /Gave up.*the job to be named/,
  ],
  "signals the program in place of its foreground job": [
    () => inProcess((process) => ({ signalForeground: process.signal })),
    "signals the foreground job alone",
    /status/,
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
