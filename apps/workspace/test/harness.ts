import { EventEmitter, once } from "node:events"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import { type Machine, type Owner, type PtyDriver, presets, Sessions } from "@ptyard/core"
import { LocalDriver } from "@ptyard/embed"
import { openWorkspace, WorkspaceEvent, type WorkspaceOptions } from "@ptyard/workspace"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { onTestFinished } from "vitest"
import { makeProject } from "./project.js"

export const run = Effect.runPromise
export const failure = <A, E>(effect: Effect.Effect<A, E>) => run(Effect.flip(effect))

/** What a front end has been sent. */
export class Viewer {
  readonly events: Array<WorkspaceEvent> = []
  readonly #changes = new EventEmitter()

  receive(json: string) {
    this.events.push(Schema.decodeUnknownSync(WorkspaceEvent)(JSON.parse(json)))
    this.#changes.emit("change")
  }

  all<Type extends WorkspaceEvent["type"]>(type: Type) {
    return this.events.filter((event): event is Extract<WorkspaceEvent, { type: Type }> => event.type === type)
  }

  of(name: string) {
    return this.events.filter((event) => "terminalId" in event && event.terminalId === name)
  }

  text(name: string) {
    return this.of(name)
      .map((event) => (event.type === "terminal_output" ? event.data : ""))
      .join("")
  }

  async until<A>(found: () => A): Promise<NonNullable<A>> {
    while (!found()) await once(this.#changes, "change")
    return found()!
  }

  sees(name: string, pattern: RegExp) {
    return this.until(() => pattern.exec(this.text(name)))
  }

  exitOf(name: string) {
    return this.until(() => this.all("terminal_exit").find(({ terminalId }) => terminalId === name))
  }
}

const testScope = () => {
  const scope = Effect.runSync(Scope.make())
  const close = () => run(Scope.close(scope, Exit.void))
  onTestFinished(close)
  return { scope, close }
}

/** A workspace in a new project, by default on real shells, with one viewer. */
export const open = async (
  options: Partial<WorkspaceOptions> = {},
  driver: Layer.Layer<PtyDriver | Machine, unknown> = LocalDriver.layer(),
  beforeOpening: (owner: Owner) => Effect.Effect<unknown, unknown> = () => Effect.void,
) => {
  const project = makeProject()
  const services = Layer.merge(Layer.provide(Sessions.layer(presets.workspace), driver), NodeFileSystem.layer)
  const context = await run(Layer.buildWithScope(services, testScope().scope))
  const owner = await run(Effect.provide(Sessions.forOwner("chat"), context))
  await run(beforeOpening(owner))
  const { scope, close } = testScope()
  const opening = openWorkspace({ conversation: "chat", root: project.root, shell: "sh", ...options })
  const workspace = await run(opening.pipe(Scope.extend(scope), Effect.provide(context)))
  const watch = async () => {
    const viewer = new Viewer()
    const { scope, close } = testScope()
    const events = await run(Scope.extend(workspace.events, scope))
    const done = run(Stream.runForEach(events, (event) => Effect.sync(() => viewer.receive(JSON.stringify(event)))))
    return Object.assign(viewer, { leave: close, done })
  }
  return { ...project, owner, workspace, watch, viewer: await watch(), dispose: close }
}
