import { expect, it } from "@effect/vitest"
import { agentSessions, makeToolbox } from "@ptyard/agent"
import { SupervisorDriver } from "@ptyard/driver-supervisor"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { cuttableLink } from "../../../packages/driver-supervisor/test/rig/cuttableLink.js"
import { daemon, patient, until } from "../../../packages/driver-supervisor/test/rig/index.js"

it.scopedLive("a lost session is never said to have ended, and can be cleaned up", () =>
  Effect.gen(function* () {
    const link = yield* cuttableLink((yield* daemon()).socket)
    const timeouts = { ...patient, reconnectMs: 1 }
    const driver = SupervisorDriver.layer({ socket: link.socket, durable: "shop", timeouts })
    const toolbox = yield* Effect.provide(makeToolbox(), yield* Layer.build(Layer.provide(agentSessions(), driver)))
    const notices: Array<string> = []
    const caller = {
      owner: "chat",
      directory: "/",
      permission: () => true,
      notify: (text: string) => notices.push(text),
    }
    const call = (name: string, args: object) => Effect.promise(() => toolbox.call(name, args, caller))
    yield* call("pty_spawn", { command: "cat", name: "s", notifyOnExit: true, until: "input" })
    link.down = true
    link.cut()
    yield* until(() => notices.length > 0)
    expect(notices).toEqual([expect.stringContaining("\nExit Code: unknown (session lost; it may still be running)\n")])
    expect(yield* call("pty_kill", { id: "s" })).toMatchObject({
      isError: true,
      text: expect.stringContaining("may still be running"),
    })
    expect((yield* call("pty_kill", { id: "s", cleanup: true })).text).toBe(
      "Removed s, which was lost; it may still be running.",
    )
    expect((yield* call("pty_list", {})).text).toBe("No PTY sessions.")
  }),
)
