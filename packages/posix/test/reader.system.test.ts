import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { it } from "@effect/vitest"
import type { PtyProcess } from "@ptyard/core"
import { NodePtyDriver } from "@ptyard/driver-node-pty"
import * as Effect from "effect/Effect"
import { expect, onTestFinished } from "vitest"
import { peer } from "../../../scripts/peers.js"
import { drive } from "./drive.js"

const comesTo = (program: PtyProcess, reader: object) =>
  Effect.promise(() =>
    expect.poll(() => Effect.runPromise(program.reader), { timeout: 60_000, interval: 10 }).toMatchObject(reader),
  )

it.scopedLive.each([
  ["program", "sleep 600 & kill -STOP $$"],
  // Unlike a shell, this parent does not take the terminal back.
  [
    "job",
    `exec ${peer("python3")} -c 'import os, signal, time
if os.fork(): time.sleep(600)
signal.signal(signal.SIGTTOU, signal.SIG_IGN); os.setpgid(0, 0); os.tcsetpgrp(0, os.getpid()); os.kill(0, signal.SIGSTOP)'`,
  ],
])("says that the %s is stopped", ([stopped, script]) =>
  Effect.flatMap(drive(script), ({ program }) => comesTo(program, { state: "busy", stopped })).pipe(
    Effect.provide(NodePtyDriver.layer),
  ),
)

it.scopedLive("finds the pinentry that reads the terminal for gpg, from outside the session", () =>
  Effect.gen(function* () {
    const home = mkdtempSync(join(tmpdir(), "gpg-"))
    onTestFinished(() => rmSync(home, { recursive: true, force: true }))
    writeFileSync(join(home, "gpg-agent.conf"), `pinentry-program ${peer("pinentry")}\n`)
    const env = { PATH: "/usr/bin:/bin", GNUPGHOME: home, TERM: "xterm" }
    const { program, prints } = yield* drive(`GPG_TTY=$(tty) ${peer("gpg")} --symmetric -o /dev/null /dev/null`, {
      env,
    })
    yield* prints("Passphrase")
    yield* comesTo(program, { state: "reading" })
  }).pipe(Effect.provide(NodePtyDriver.layer)),
)
