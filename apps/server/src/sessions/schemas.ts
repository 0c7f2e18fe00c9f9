// For the OpenAPI document alone. The library checks each argument itself, so all of its options work here.
import { SessionInfo } from "@ptyard/core"
import type { MemberName } from "@ptyard/core/remote"
import * as Schema from "effect/Schema"

const { Array: List, Boolean: Flag, Literal, Number: Count, String: Text, Struct } = Schema

const options = <Fields extends Record<string, Schema.Schema.Any>>(identifier: string, fields: Fields) =>
  Schema.partial(Struct(fields)).annotations({
    identifier,
    description: `The main fields. It has every one of the library's ${identifier}`,
  })

const Variables = Schema.Record({ key: Text, value: Text })
const Size = Struct({ cols: Count, rows: Count })
const Line = Struct({ number: Count, text: Text }).annotations({ identifier: "Line" })
const Screen = Struct({ text: Text, cursor: Struct({ row: Count, column: Count }), title: Text })
const Output = Struct({ text: Text, cursor: Count, dropped: Count })

const program = { command: Text, args: List(Text), cwd: Text, env: Variables, title: Text, timeoutSeconds: Count }

export const SpawnRequest = options("SpawnOptions", { ...program, name: Text, size: Size, shellIntegration: Flag })

export const SessionEvent = Struct({ type: Literal("created", "updated", "exited", "removed"), info: SessionInfo })

const Input = options("Input", { data: Text, text: Text, keys: List(Text), lines: List(Text), secret: Text })

const waitFields = {
  until: Literal("input", "idle", "exit"),
  pattern: Text,
  screen: Struct({ pattern: Text }),
  timeoutMs: Count,
  as: Text.annotations({ description: "A name for your place in the output, so as to use up nobody else's" }),
}

export const FirstRequest = Schema.extend(Struct({ ids: List(Text) }), Schema.partial(Struct(waitFields)))

export const WaitResult = options("WaitResult", {
  reason: Literal("pattern", "screen", "input", "idle", "exit", "timeout"),
  text: Text,
  lines: List(Line),
  commandExit: Count,
  hiddenInput: Flag,
  screen: Screen,
  info: SessionInfo,
})

/** The body and the result of a member's route, where there is more to say than its parameters' names. */
export const describedMembers: Partial<Record<MemberName, { body?: Schema.Schema.Any; result?: Schema.Schema.Any }>> = {
  info: { result: SessionInfo },
  remove: { result: SessionInfo },
  restart: { body: options("RestartOptions", program) },
  resize: { body: Struct({ size: Size }) },
  type: { body: Struct({ input: Input }), result: Count },
  send: { body: Schema.extend(Struct({ input: Input }), Schema.partial(Struct(waitFields))), result: WaitResult },
  wait: { body: options("WaitOptions", waitFields), result: WaitResult },
  read: { body: options("ReadOptions", { cursor: Count, maxLength: Count }), result: Output },
  stream: { body: options("StreamOptions", { cursor: Count }), result: Output },
  screen: { result: Screen },
  snapshot: {
    body: options("SnapshotOptions", { scrollback: Count }),
    result: Struct({ ...Output.fields, size: Size }),
  },
  followLines: { result: Line },
  lines: {
    body: options("PageOptions", { offset: Count, limit: Count }),
    result: options("Page", { lines: List(Line), nextOffset: Count, dropped: Count, total: Count }),
  },
  search: {
    body: options("SearchOptions", { pattern: Text, ignoreCase: Flag, context: Count, offset: Count, limit: Count }),
    result: options("SearchResult", { matches: List(Line), nextOffset: Count, complete: Flag }),
  },
}
