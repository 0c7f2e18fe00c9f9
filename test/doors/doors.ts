// Every way to a session, behind one small interface, so that one suite can hold them all to the same answers.
import { request } from "node:http"
import { join } from "node:path"
import { presets, Sessions, waitForFirst } from "@ptyard/core"
import { spelledOptions, toJson } from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as ManagedRuntime from "effect/ManagedRuntime"
import * as ptyard from "ptyard"
import { onTestFinished } from "vitest"
import { attributesOf, bodyOf, openChat } from "../../apps/agent/test/chat.js"
import { ptyardLine } from "../../apps/cli/test/cli.js"
import { openOnEffect4 } from "../../packages/effect4/test/door.js"

/** A wait's answer, as far as every door gives it. */
export interface Answer {
  readonly reason: string
  readonly text: string
  readonly exitCode: number | null
  readonly commandExit?: number
  readonly port?: number
}

/** Options are the library's. A call that is refused rejects with its message. */
export interface Door {
  spawn(name: string, command: Array<string>): Promise<unknown>
  send(name: string, input: object, options?: object): Promise<Answer>
  wait(name: string, options?: object): Promise<Answer>
  resize(name: string, cols: number, rows: number): Promise<unknown>
  restart?(name: string): Promise<unknown>
}

/** The doors with every call of the library, and handles to its sessions. */
export interface WholeDoor extends Door {
  get(name: string): Promise<any>
  first(sessions: Array<any>, options?: object): Promise<any>
}

const answerOf = ({ reason, text, info, commandExit, screen, port }: any): Answer => ({
  reason,
  text: (screen?.text ?? text).replace(/ +$/gm, ""),
  exitCode: info.exitCode,
  commandExit,
  port,
})

const spawnOptions = (name: string, [command, ...args]: Array<string>) => ({
  name,
  command,
  args,
  shellIntegration: true,
})

/** A door from an owner whose calls give Promises. */
export const wholeDoor = (owner: any, first: WholeDoor["first"]): WholeDoor => ({
  spawn: (name, command) => owner.spawn(spawnOptions(name, command)),
  send: async (name, input, options) => answerOf(await (await owner.get(name)).send(input, options)),
  wait: async (name, options) => answerOf(await (await owner.get(name)).wait(options)),
  resize: async (name, cols, rows) => (await owner.get(name)).resize({ cols, rows }),
  restart: async (name) => (await owner.get(name)).restart(),
  get: (name) => owner.get(name),
  first,
})

/** An object whose every method gives what `call` does. */
const callingOn = (call: (member: string, args: Array<any>) => Promise<unknown>, own: object = {}): any =>
  new Proxy(own, {
    get: (_, member: string) => own[member] ?? (member === "then" ? undefined : (...args) => call(member, args)),
  })

const closing = <Owner extends { close(): Promise<void> }>(owner: Owner) => {
  onTestFinished(() => owner.close())
  return owner
}

const openOnEffect3 = async () => {
  const runtime = ManagedRuntime.make(Layer.provide(Sessions.layer(presets.default), ptyard.LocalDriver.layer()))
  return {
    runtime,
    owner: await runtime.runPromise(Sessions.forOwner("door")),
    isEffect: Effect.isEffect,
    waitForFirst,
  }
}

const effect = (open: () => Promise<any>) => async () => {
  const { runtime, owner, isEffect, waitForFirst } = await open()
  onTestFinished(() => runtime.dispose())
  const handle = (session: any) =>
    callingOn(
      (member, args) => runtime.runPromise(isEffect(session[member]) ? session[member] : session[member](...args)),
      { session },
    )
  return wholeDoor(
    {
      spawn: (options) => runtime.runPromise(owner.spawn(options)),
      get: async (name) => handle(await runtime.runPromise(owner.get(name))),
    },
    (handles, options) =>
      runtime.runPromise(
        waitForFirst(
          handles.map(({ session }) => session),
          options,
        ),
      ),
  )
}

/** A client that knows only what the OpenAPI document says. */
const http = async ({ home, project }) => {
  const { directory, run } = project()
  await run("start", "daemon", "--no-wait", "--", "true")
  const post = async (path: string, body?: object, query = "") => {
    const target = { socketPath: join(home, "daemon.sock"), method: "POST" }
    const response: any = await new Promise((resolve, reject) =>
      request({ ...target, path: `${path}?directory=${encodeURIComponent(directory)}${query}` }, resolve)
        .on("error", reject)
        .end(toJson(body ?? {})),
    )
    const answer = JSON.parse(Buffer.concat(await response.toArray()).toString())
    if (response.statusCode !== 200) throw new Error(answer.message)
    return answer
  }
  const argumentOf = { send: "input", run: "command", write: "data", resize: "size", confirm: "receipt" }
  const get = async (id: string) => {
    const { createdAt } = await post(`/pty-sessions/${id}/info`)
    return callingOn(
      (member, [first, second]) =>
        post(
          `/pty-sessions/${id}/${member}`,
          member in argumentOf ? { [argumentOf[member]]: first, ...second } : first,
          `&createdAt=${createdAt}`,
        ),
      { id, createdAt },
    )
  }
  return wholeDoor({ spawn: (options) => post("/pty-sessions", options), get }, (handles, options) =>
    post("/pty-sessions/first", {
      ...options,
      ids: handles.map(({ id }) => id),
      createdAt: handles.map(({ createdAt }) => createdAt),
    }),
  )
}

/** The library's options, each with its spelling and its value. */
const spelled = (options: any = {}) =>
  spelledOptions.flatMap(([option, spelling]) => {
    const value = option.split(".").reduce((within, key) => within?.[key], options)
    return value === undefined ? [] : [{ ...spelling, value }]
  })

const unnumbered = (text: string) => text.replace(/^\d+\| /gm, "")

const tools = async (): Promise<Door> => {
  const chat = await openChat()
  const call = async (tool: string, args: object, options?: object) => {
    const waiting = Object.fromEntries(spelled(options).map(({ argument, value }) => [argument.name, value]))
    const { text, isError } = await chat.call(tool, { ...args, ...waiting })
    if (isError) throw new Error(text)
    const { reason, exit_code, command_exit, port } = attributesOf(text)
    return {
      reason,
      text: unnumbered(
        bodyOf(text)
          .filter((line) => !line.startsWith("["))
          .join("\n"),
      ),
      exitCode: exit_code === undefined ? null : Number(exit_code),
      commandExit: /^\d+$/.test(command_exit) ? Number(command_exit) : undefined,
      port: port && Number(port),
    }
  }
  return {
    spawn: (name, [command, ...args]) => call("pty_spawn", { name, command, args }),
    send: (id, input, options = { until: "input" }) => call("pty_write", { id, ...input }, options),
    wait: (id, options) => call("pty_wait", { id }, options),
    resize: (id, cols, rows) => call("pty_write", { id, cols, rows }),
  }
}

const commands = async ({ project }): Promise<Door> => {
  const { run } = project()
  const call = async (...args: Array<string>) => {
    const { stdout, stderr, status } = await run(...args)
    if (stdout === "" && status !== 0) throw new Error(stderr)
    return stdout
  }
  const waiting = async (args: Array<string>, options?: object) => {
    const flags = spelled(options).flatMap(({ flag, value }) => [
      `--${flag.name}`,
      ...(value === true ? [] : [flag.value === "SECONDS" ? String(value / 1_000) : String(value)]),
    ])
    const { reason, text, exitCode, commandExit, port } = JSON.parse(await call(...args, ...flags, "--json"))
    return { reason, text: unnumbered(text), exitCode, commandExit: commandExit ?? undefined, port }
  }
  return {
    spawn: (name, command) => call("start", name, "--no-wait", "--", ...command),
    send: (name, { text, lines = [] }: any, options) =>
      waiting(["send", name, ...(text === undefined ? [] : ["--text", text]), ...lines], options),
    wait: (name, options) => waiting(["wait", name], options),
    resize: (name, cols, rows) => call("resize", name, String(cols), String(rows)),
    restart: (name) => call("restart", name, "--no-wait"),
  }
}

export const connectTo = (home: string, project: string) => ptyard.connect({ project, home, command: ptyardLine })

/** Each takes a user with a daemon. */
export const wholeDoors: Record<string, (user: any) => Promise<WholeDoor>> = {
  "open()": async () => wholeDoor(closing(await ptyard.open()), ptyard.waitForFirst),
  Effect: effect(openOnEffect3),
  "Effect 4": effect(openOnEffect4),
  "connect()": async ({ home, project }) =>
    wholeDoor(closing(await connectTo(home, project().directory)), ptyard.waitForFirst),
  HTTP: http,
}

export const doors: Record<string, (user: any) => Promise<Door>> = {
  ...wholeDoors,
  "the tools": tools,
  "the commands": commands,
}
