import fc from "fast-check"
import { expect, it } from "vitest"
import { runs } from "../../../test/long.js"
import { eventually } from "./rig/Caller.js"
import { inMemory } from "./rig/inMemory.js"
import { scratch } from "./rig/scratch.js"

const variables = (count: number, value = "") =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`V${n}`, value]))

it.each([
  ["broken JSON", '{"command":', "not JSON"],
  ["bytes that are not UTF-8", Buffer.of(0x22, 0xff, 0x22), "UTF-8"],
  ["null", "null", "must be a JSON object"],
  ["an array", [], "must be a JSON object"],
  ["a field of the wrong type", { args: ["a", 1] }, "args.1"],
  ["a long title", { title: "x".repeat(201) }, "200"],
  ["too many arguments", { args: Array(65).fill("") }, "64"],
  ["a long argument", { args: ["x".repeat(4_097)] }, "4096"],
  ["too many variables", { env: variables(129) }, "128"],
  ["a long variable", { env: variables(1, "x".repeat(8_193)) }, "8192"],
  ["a huge value of the wrong type", { title: variables(150_000) }, "title in the body must be text."],
  ["a huge list, by its start", { args: [...Array(500_000).fill(""), 1] }, "args in the body must have at most 64"],
  ["a huge map, by its start", { env: { ...variables(150_000), last: 1 } }, "env in the body must have at most 128"],
  ["a huge name", { env: { ["x".repeat(100_000)]: 1 } }, "x… in the body must be text."],
  ["a NUL", { args: ["a\0b"] }, "NUL"],
  ["a missing program", { command: "no-such-program" }, "no-such-program"],
  ["a missing directory", { cwd: "nowhere" }, "nowhere"],
])("refuses %s with a 400 that names the cause", async (_, body, cause) => {
  const { alice, fake } = await inMemory({
    projects: ["/app"],
    fake: { directories: ["/app"], unscripted: "missing", programs: { sh: () => {} } },
  })
  const message = expect.stringContaining(cause)
  const reply = await alice.call("POST", "/pty", body)
  expect([reply.status, reply.body]).toMatchObject([
    400,
    { _tag: "InvalidRequestError", message, error: { code: "invalid_command", message } },
  ])
  expect(fake.spawned).toEqual([])
})

it.each([
  ["POST /pty", { args: ["a", 1] }, "args.1", "The field args.1 in the body must be text."],
  ["POST /pty", { args: "a" }, "args", "The field args in the body must be a list."],
  ["POST /pty", { env: [] }, "env", "The field env in the body must be an object."],
  ["POST /pty", { title: "x".repeat(201) }, "title", "The field title in the body must be at most 200 characters."],
  ["POST /commands/a/run", { size: { rows: 1 } }, "size.cols", "The field size.cols in the body is missing."],
  [
    "POST /commands/a/run",
    { size: { rows: 1.5 } },
    "size.rows",
    "The field size.rows in the body must be a whole number.",
  ],
  [
    "POST /commands/a/run",
    { size: { rows: 0 } },
    "size.rows",
    "The field size.rows in the body must be a number between 1 and 1000.",
  ],
  ["PUT /commands", { commands: [{ name: " " }] }, "commands.0.name", "The name is empty."],
  ["PUT /commands", { commands: [7] }, "commands.0", "The entry must be an object."],
  [
    "PUT /commands",
    { commands: Array(2).fill({ name: "a", command: "b" }) },
    "commands",
    'The list cannot be used: two commands are named "a".',
  ],
  ["GET /pty?directory=a&directory=b", undefined, "directory", "The field directory in the query must be text."],
])("says in a sentence what is wrong with %s (%#)", async (route, body, field, message) => {
  const [method, path] = route.split(" ")
  expect((await (await inMemory()).alice.call(method!, path!, body)).body).toMatchObject({ field, message })
})

it("takes a request that is at every limit at once", async () => {
  const { alice } = await inMemory()
  const args = Array(64).fill("x".repeat(4_096))
  await alice.create({ command: "true", title: "x".repeat(200), args, env: variables(128, "x".repeat(8_192)) })
})

it.each([{}, { "transfer-encoding": "chunked" }])("takes a body of 2 MiB and no more, with %j", async (headers) => {
  const caller = (await inMemory()).alice.with(headers)
  expect(await caller.status("POST", "/pty", "{}".padEnd(2_097_152))).toBe(200)
  expect(await caller.status("POST", "/pty", "{}".padEnd(2_097_153))).toBe(413)
})

it.each([{}, { "transfer-encoding": "chunked" }])(
  "does not take a body that was lost to an Upgrade header for a request to start a shell, with %j",
  async (headers) => {
    const { alice, fake } = await inMemory()
    const upgrading = alice.with({ connection: "Upgrade", upgrade: "h2c", ...headers })
    const status = await upgrading.status("POST", "/pty", { command: "make" })
    // Whether the body is lost depends on the version of Node.
    expect(fake.spawned.map(({ spec }) => spec.command)).toEqual(status === 400 ? [] : ["make"])
  },
)

it("refuses a deeply nested value in any field, and ignores one in a field that it does not know", async () => {
  const { alice } = await inMemory({ projects: [scratch()] })
  const { id } = await alice.create()
  const deep = "[".repeat(100_000) + "]".repeat(100_000)
  for (const [method, path, body, field] of [
    ["POST", "/pty", `{"title":${deep}}`, "title"],
    ["POST", "/pty", `{"env":{"A":${deep}}}`, "env.A"],
    ["PUT", `/pty/${id}`, `{"size":${deep}}`, "size"],
    ["PUT", "/commands", `{"commands":${deep}}`, "commands.0"],
    ["POST", "/commands/a/run", `{"size":{"rows":${deep}}}`, "size.rows"],
  ])
    expect(await alice.call(method!, path!, body)).toMatchObject({
      status: 400,
      body: { field, error: { code: "invalid_command" } },
    })
  await alice.create(`{"unknown":${deep}}`)
})

it.each(["", "-2", "1.5", "1e3", "0x10", "NaN", "9007199254740993"])("refuses the cursor %j", async (cursor) => {
  const { alice } = await inMemory()
  expect(await alice.upgradeStatus((await alice.create()).id, { cursor })).toBe(400)
})

it("gives its usual errors for a bad query, header, handshake or path", async () => {
  const { alice } = await inMemory()
  const { id } = await alice.create()
  const replies = [
    await alice.call("GET", "/pty?directory=/app&directory=/app"),
    await alice.with({ "x-opencode-directory": "%zz" }).call("GET", "/pty"),
    await alice.with({ connection: "Upgrade", upgrade: "websocket" }).call("GET", `/pty/${id}/connect`),
    await alice.call("GET", "/pty/%zz"),
    await alice.call("PATCH", `/pty/${id}`),
    await alice.call("GET", `/pty/${"x".repeat(500)}`),
  ]
  expect(replies.map(({ status, body }) => `${status} ${body.error.code}`)).toEqual([
    ...Array(3).fill("400 invalid_command"),
    ...Array(2).fill("404 not_found"),
    "404 unknown_session",
  ])
})

it("closes only the socket that sends a broken or an enormous frame", async () => {
  const { alice, fake } = await inMemory()
  const { id } = await alice.create()
  const [broken, enormous, healthy] = [await alice.view(id), await alice.view(id), await alice.view(id)]
  broken.socket.send(Buffer.of(0xff), { binary: false })
  enormous.socket.send(Buffer.alloc(3_000_000))
  expect([(await broken.closed).code, (await enormous.closed).code]).toEqual([1008, 1008])
  healthy.socket.send("still here")
  await eventually(() => expect(fake.spawned[0]!.input).toBe("still here"))
})

it("never answers 500, and never disturbs another terminal, whatever it is sent", async () => {
  const rules = { maxSessions: 1_000, maxSessionsPerOwner: 1_000 }
  const { alice, bob, fake } = await inMemory({ projects: [scratch()], rules })
  const bystander = await bob.view((await bob.create()).id)
  const { id } = await alice.create()
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("", "\0", "..", "=", "\ud800", "__proto__"))
  const field = fc.oneof(text, fc.array(text), fc.dictionary(text, text), fc.jsonValue())
  const size = fc.record({ rows: fc.oneof(fc.integer(), fc.double()), cols: fc.integer({ min: -1, max: 1_001 }) })
  const commands = fc.array(fc.record({ name: text, command: text, cwd: field }, { requiredKeys: [] }))
  const fields = { command: field, args: field, cwd: field, title: field, env: field, size, commands }
  const body = fc.oneof(
    fc.uint8Array(),
    fc.json(),
    ...Object.entries(fields).map(([name, value]) => value.map((given) => ({ [name]: given }))),
  )
  const encoded = fc.string({ unit: "grapheme" }).map(encodeURIComponent)
  const route = fc.oneof(
    fc.constantFrom("POST /pty", `PUT /pty/${id}`, "PUT /commands"),
    fc.constant("POST /pty"),
    encoded.map((part) => `PUT /pty/${part}`),
    encoded.map((part) => `POST /commands/${part}/run`),
    encoded.map((part) => `POST /pty?directory=${part}`),
  )
  await fc.assert(
    fc.asyncProperty(route, body, async (route, body) => {
      const [method, path] = route.split(" ")
      const reply = await alice.call(method!, path!, body)
      expect([200, 400, 403, 404]).toContain(reply.status)
      if (reply.status !== 200) expect(reply.body.error.message).toBe(reply.body.message)
    }),
    { seed: 7, numRuns: runs(100) },
  )
  fake.spawned[0]!.print("unharmed")
  await bystander.sees("unharmed")
})
