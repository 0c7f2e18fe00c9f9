// What the commands say to the daemon. A newer command meets an older daemon, so fields are only ever added, as
// optional ones, and a command leaves out those that it does not need.
import { waitArguments } from "@ptyard/agent/internal"
import { InvalidArgumentError, type Signal, type WaitResult } from "@ptyard/core"
import { decode, readBody } from "@ptyard/server/internal"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { Shown } from "../named/print.js"

const { Boolean: Flag, Number: Count, optional, String: Text, Struct } = Schema
const Variables = Schema.Record({ key: Text, value: Text })

/** The agent tools' own arguments. A command may wait for longer than a tool. */
const WaitRequest = Struct({
  ...waitArguments,
  waitMs: optional(Count),
  whole: optional(Flag),
})
export type WaitRequest = typeof WaitRequest.Type

const bodies = {
  start: Struct({
    name: Text,
    command: optional(Text),
    args: Schema.Array(Text),
    cwd: Text,
    cols: optional(Count),
    rows: optional(Count),
    env: Variables,
    baseEnvironment: Variables,
    wait: optional(WaitRequest),
  }),
  restart: Struct({ name: Text, wait: optional(WaitRequest) }),
  send: Struct({ name: Text, click: optional(Text), input: Schema.Object, wait: optional(WaitRequest) }),
  wait: Struct({ names: Schema.Array(Text), wait: WaitRequest }),
  read: Struct({
    name: Text,
    pattern: optional(Text),
    ignoreCase: optional(Flag),
    context: optional(Count),
    tail: optional(Count),
    follow: optional(Flag),
    numbers: optional(Flag),
  }),
  screen: Struct({ name: Text, format: Schema.Literal("ansi", "svg", "png") }),
  list: Struct({ all: Flag }),
  kill: Struct({ name: Text }),
  status: Struct({}),
  stop: Struct({ force: Flag }),
}

/** How a command's wait ended. With `--json`, users read these fields. */
export interface Waited {
  readonly name: string
  /** Null if it did not wait. */
  readonly reason: WaitResult["reason"] | null
  readonly shown: ReadonlyArray<Shown>
  readonly exitCode: number | null
  readonly signal: Signal | null
  readonly commandExit: number | null
  readonly commandExits?: WaitResult["commandExits"]
  readonly linesSent?: number | undefined
  readonly hiddenInput: boolean
}

/** A terminal in a list. With `--json`, users read these fields. */
export interface Listed extends Pick<Waited, "name" | "exitCode" | "signal"> {
  /** `running` is for a program of which it cannot be told. */
  readonly state: "working" | "waiting" | "running" | "ended"
  readonly project: string
  readonly title: string
  readonly command: ReadonlyArray<string>
  readonly cwd: string
  readonly pid: number | null
}

interface Replies {
  /** `runsIn`: the terminal was reused, and has another directory than was asked for. */
  start: Waited & { readonly isReused: boolean; readonly runsIn?: string | undefined }
  restart: Waited
  send: Waited
  wait: Waited
  /** Each line of the answer. */
  read: ReadonlyArray<Shown>
  screen: { readonly base64: string }
  list: ReadonlyArray<Listed>
  kill: unknown
  status: { readonly pid: number; readonly release: string; readonly running: number; readonly ended: number }
  stop: unknown
}

export type Requests = {
  readonly [Name in keyof typeof bodies]: {
    readonly body: (typeof bodies)[Name]["Type"]
    readonly reply: Replies[Name]
  }
}

const strayField = (value: unknown, { fields }: { readonly fields: object }): string | undefined =>
  Predicate.isRecord(value) ? Object.keys(value).find((field) => !(field in fields)) : undefined

/** A request's body. A field from a later release is refused: to ignore it would be to do something else than asked. */
export const bodyOf = <Name extends keyof Requests>(name: Name) =>
  Effect.gen(function* () {
    const body = yield* readBody()
    const field = strayField(body, bodies[name]) ?? strayField(body.wait, WaitRequest)
    if (field !== undefined) return yield* new InvalidArgumentError({ field, message: `${field} is not an option.` })
    return yield* decode(
      bodies[name] as Schema.Schema<unknown> as Schema.Schema<Requests[Name]["body"]>,
      body,
      "the body",
    )
  })
