import { expect, it } from "@effect/vitest"
import { Buffers, Capacity, CapacityError, Escapes, History, Keys, Ownership, Paging, Search } from "@ptyard/core"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import { ids, rawSession, registry } from "./rig.js"

it.scoped.each([Buffers, Capacity, Escapes, History, Keys, Paging, Search].map((tag) => [tag.key, tag]))(
  "uses the %s that it is given",
  ([, tag]) =>
    Effect.gen(function* () {
      const unused = new Set(Object.keys(tag.default))
      const spies = Object.entries(tag.default).map(([name, method]) => [
        name,
        (...args) => [unused.delete(name), method(...args)][1],
      ])
      const { session } = yield* rawSession({}, Layer.succeed(tag, Object.fromEntries(spies)))
      yield* Effect.all([
        session.type({ data: "\\n", keys: ["Up"] }),
        session.lines(),
        session.search({ pattern: "a" }),
      ])
      expect([...unused]).toEqual([])
    }),
)

it.scoped("lets Capacity refuse by a rule of its own", () =>
  Effect.gen(function* () {
    const admit = () => Either.left(new CapacityError({ scope: "owner", limit: 0, message: "Closed on Sundays." }))
    const { start } = yield* registry({}, {}, Layer.succeed(Capacity, { admit }))
    expect((yield* Effect.flip(start())).message).toBe("Closed on Sundays.")
  }),
)

it.scoped("lets Ownership give two names the same sessions", () =>
  Effect.gen(function* () {
    const { sessions, start } = yield* registry(
      {},
      {},
      Layer.succeed(Ownership, { ownerOf: (name) => name.split("/")[0] }),
    )
    yield* start({ name: "dev" })
    const seen = yield* Effect.forEach(["alice/helper", "bob/helper"], (name) =>
      Effect.flatMap(sessions.forOwner(name), ids),
    )
    expect([seen, yield* sessions.owners]).toEqual([[["dev"], []], ["alice"]])
  }),
)
