import { randomUUID } from "node:crypto"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { Supervisor, SupervisorDriver } from "@ptyard/driver-supervisor"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { LocalDriver } from "ptyard"
import { itSurvivesEveryFault } from "./nthOperation.js"

for (const name of ["node-pty", "script"]) itSurvivesEveryFault(name, LocalDriver.layer(name))

const socket = join(tmpdir(), `ptyard-test-${randomUUID()}`)
const supervised = Layer.unwrapScoped(Effect.as(Supervisor.listen({ socket }), SupervisorDriver.layer({ socket })))
itSurvivesEveryFault("the supervisor", Layer.provide(supervised, LocalDriver.layer()))
