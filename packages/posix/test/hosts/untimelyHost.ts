// Dies between a program's birth and its hearing of the pid, once the program has had time to ignore SIGHUP.
import { existsSync, readFileSync } from "node:fs"
import { PtyDriver } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { ProcessTree } from "../../src/processes/ProcessTree.js"
import { layers } from "./layers.js"

const { driver, script, readyFile } = JSON.parse(process.argv[2]!)

ProcessTree.prototype.started = (program) => {
  const job = () => (existsSync(readyFile) ? Number(readFileSync(readyFile, "utf8")) : 0)
  while (job() === 0);
  console.log(JSON.stringify({ program, job: job() }))
  // The test kills this host here.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)
}

const spec = { command: "sh", args: ["-c", script], cwd: "/", env: { PATH: "/usr/bin:/bin" } }
await Effect.flatMap(PtyDriver, ({ spawn }) =>
  spawn({ ...spec, size: { cols: 80, rows: 24 }, reach: "session", graceMs: 0 }, () => {}),
).pipe(Effect.scoped, Effect.provide(layers[driver]), Effect.runPromise)
