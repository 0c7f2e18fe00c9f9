// The manual's Kubernetes line, through the real kubectl, against a stand-in for the cluster: `pnpm test:kubectl`.
import { writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { expect, it } from "@effect/vitest"
import { SupervisorDriver } from "@ptyard/driver-supervisor"
import { open } from "@ptyard/embed"
import { describeConformance } from "@ptyard/testing/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { peer } from "../../../../scripts/peers.js"
import { ptyardFile } from "../../../../test/bundled.js"
import { counted, host, untilKept } from "../rig/host.js"
import { daemon, folder, isRunning, patient, sh, slowStarts, until } from "../rig/index.js"
import { startCluster } from "./cluster.js"

const line = "kubectl exec -i box -- ptyard supervisor --stdio"

/** A cluster whose pod has `ptyard`. Its kubectl has an empty environment and home, so it knows of no other cluster. */
const cluster = Effect.gen(function* () {
  const home = yield* folder
  writeFileSync(join(home, "ptyard"), `#!/bin/sh\nexec '${process.execPath}' '${ptyardFile()}' "$@"\n`, { mode: 0o755 })
  const started = yield* Effect.acquireRelease(
    Effect.promise(() => startCluster(home, { PATH: `${home}:/usr/bin:/bin`, HOME: home, HOSTNAME: "box" })),
    ({ stop }) => Effect.promise(stop),
  )
  const settings = [`PATH=${dirname(peer("kubectl"))}`, `HOME=${home}`, `KUBECONFIG=${started.kubeconfig}`]
  return { ...started, command: (words = line) => ["env", "-i", ...settings, ...words.split(" ")] }
})

it.scopedLive("holds a dialogue in the pod's environment, and leaves nothing running there", () =>
  Effect.gen(function* () {
    const { command, commands } = yield* cluster
    yield* Effect.promise(async () => {
      await using yard = await open({ driver: SupervisorDriver.layer({ command: command() }) })
      const session = await yard.spawn({ command: "sh", args: ["-c", 'read name; echo "$name in $HOSTNAME"; exit 3'] })
      await session.wait({ until: "input" })
      expect((await session.send({ text: "語\n" }, { until: "exit" })).text).toContain("語 in box")
      expect(await session.info()).toMatchObject({ exitCode: 3 })
      await yard.spawn({ command: "cat" })
    })
    yield* until(() => commands() === 0)
  }),
)

it.scopedLive("ends the program when the stream is cut", () =>
  Effect.gen(function* () {
    const { command, cut } = yield* cluster
    const { process: program } = yield* (yield* host({ command: command() })).spawn(sh("exec sleep 600"))
    cut()
    expect(yield* Effect.flip(program.exit)).toMatchObject({ reason: "Disconnected" })
    yield* until(() => !isRunning(program.pid))
  }),
)

it.scopedLive("loses nothing of a durable session when the stream is cut", () =>
  Effect.gen(function* () {
    const [{ command, cut }, { socket }] = [yield* cluster, yield* daemon()]
    const far = yield* host({ command: command(`${line} --socket ${socket}`), durable: "a" })
    const { process: program, tape } = yield* far.keep(sh("stty -echo; seq 300000; read line; echo $line"))
    yield* untilKept(program)
    yield* until(() => tape.length > 0)
    cut()
    yield* program.write(Buffer.from("typed meanwhile\r"))
    expect(yield* program.exit).toEqual({ exitCode: 0, signal: null })
    expect([tape.gaps, tape.text === `${counted(300_000)}typed meanwhile\r\n`]).toEqual([[], true])
  }),
)

it.scopedLive("still works after a cut, for the next session", () =>
  Effect.gen(function* () {
    const { command, cut, commands } = yield* cluster
    const far = yield* host({ command: command() })
    cut()
    yield* until(() => commands() === 0)
    expect(yield* far.machine.environment).toMatchObject({ HOSTNAME: "box" })
    expect(yield* (yield* far.spawn(sh("exit 4"))).process.exit).toMatchObject({ exitCode: 4 })
  }),
)

it.scopedLive("takes -it for -i, as kubectl does without a terminal", () =>
  Effect.gen(function* () {
    const far = yield* host({ command: (yield* cluster).command(line.replace("-i", "-it")) })
    expect(yield* far.machine.environment).toMatchObject({ HOSTNAME: "box" })
  }),
)

it.scopedLive.each([
  { mistake: "a pod that is not there", from: "box", to: "gone", says: /pods "gone" not found/ },
  { mistake: "a refused token", from: "exec", to: "--token=stale exec", says: /must be logged in/ },
  { mistake: "an image without ptyard", from: "ptyard", to: "no-such-ptyard", says: /no-such-ptyard/ },
  { mistake: "a missing -i", from: " -i", to: "", says: /need -i/ },
])("names the cause of $mistake", ({ from, to, says }) =>
  Effect.gen(function* () {
    const command = (yield* cluster).command(line.replace(from, to))
    const { message } = yield* Effect.flip(host({ command }))
    expect(message.replace(command.join(" "), "")).toMatch(says)
  }),
)

describeConformance(
  "the supervisor through kubectl",
  Layer.unwrapScoped(
    Effect.map(cluster, ({ command }) => SupervisorDriver.layer({ command: command(), timeouts: patient })),
  ),
  slowStarts,
)
