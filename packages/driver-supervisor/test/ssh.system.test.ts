import { expect, it } from "@effect/vitest"
import { SupervisorDriver } from "@ptyard/driver-supervisor"
import { describeConformance } from "@ptyard/testing/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { counted, host, untilKept } from "./rig/host.js"
import { binaries, daemon, isRunning, patient, sh, slowStarts, until } from "./rig/index.js"
import { shortSuite } from "./rig/shortSuite.js"
import { sshd, traced } from "./rig/sshd.js"

const overStdio = () => [process.execPath, binaries.supervisor(), "--stdio"]

describeConformance(
  "the supervisor through sshd",
  Layer.unwrapScoped(
    Effect.map(sshd, ({ ssh }) => SupervisorDriver.layer({ command: [...ssh(), ...overStdio()], timeouts: patient })),
  ),
  { ...slowStarts, cases: shortSuite() },
)

it.scopedLive("takes the environment from the far side, and ends the program there when ssh is killed", () =>
  Effect.gen(function* () {
    const { ssh, home } = yield* sshd
    const { command, latest } = traced(home, [...ssh(), ...overStdio()])
    const far = yield* host({ command })
    expect(yield* far.machine.environment).toMatchObject({ HOME: home, SSH_CONNECTION: expect.any(String) })
    const { process: program } = yield* far.spawn(sh("exec sleep 600"))
    process.kill(latest(), "SIGKILL")
    expect(yield* Effect.flip(program.exit)).toMatchObject({ reason: "Disconnected" })
    yield* until(() => !isRunning(program.pid))
  }),
)

it.scopedLive.each(["SIGKILL", "SIGSTOP"] as const)("loses nothing of a durable session when ssh gets %s", (signal) =>
  Effect.gen(function* () {
    const [{ ssh, home }, { socket }] = [yield* sshd, yield* daemon()]
    const { command, latest } = traced(home, [...ssh(), ...overStdio(), "--socket", socket])
    const far = yield* host({ command, durable: "a", timeouts: { silenceMs: 4_000, holdMs: 60_000 } })
    const { process: program, tape } = yield* far.keep(sh("stty -echo; seq 300000; read line; echo $line"))
    yield* untilKept(program)
    yield* until(() => tape.length > 0)
    const broken = latest()
    process.kill(broken, signal)
    yield* program.write(Buffer.from("typed meanwhile\r"))
    expect(yield* program.exit).toEqual({ exitCode: 0, signal: null })
    expect([tape.gaps, tape.text === `${counted(300_000)}typed meanwhile\r\n`]).toEqual([[], true])
    expect(isRunning(broken)).toBe(false)
  }),
)

it.scopedLive("reports what ssh says of a refused key, and what the far shell says of a missing command", () =>
  Effect.gen(function* () {
    const { ssh } = yield* sshd
    // The status is told only if it closely follows the end of stdout, which ssh closes early. A shell holds that open.
    const failure = (command: Array<string>) =>
      Effect.map(
        Effect.flip(host({ command: ["sh", "-c", '"$@"; exit $?', "sh", ...command] })),
        ({ message }) => message,
      )
    expect(yield* failure([...ssh("stranger"), ...overStdio()])).toMatch(/code 255: .*Permission denied/)
    expect(yield* failure([...ssh(), "no-such-ptyard"])).toMatch(/code 127: .*no-such-ptyard.* not found/)
  }),
)
