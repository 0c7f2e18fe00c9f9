import { spawn } from "node:child_process"
import { once } from "node:events"
import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { localDriver, type OpenTerminal } from "../src/index.js"
import { drive } from "./drive.js"
import { follow } from "./processes.js"

it("ends what a backend started before it failed, though it never named the pid", async () => {
  let processes: ReturnType<typeof follow> | undefined
  const open: OpenTerminal = async ({ file, args, env }) => {
    const child = spawn(file, args, { env, detached: true, stdio: ["ignore", "pipe", "ignore"] })
    await once(child.stdout, "data")
    processes = follow({ program: child.pid! })
    throw new Error("no luck")
  }
  const { layer } = localDriver({ name: "failing", capabilities: {} as never, load: Effect.succeed(open) })
  const error = await drive("echo up; exec sleep 600").pipe(
    Effect.flip,
    Effect.scoped,
    Effect.provide(layer),
    Effect.runPromise,
  )
  expect(error).toMatchObject({ reason: "Failed", message: expect.stringContaining("no luck") })
  expect(processes?.alive()).toEqual([])
})
