// jest runs this in a realm of its own, where Node's errors and buffers are not instances of the test's classes.
const { open, SpawnError } = require("ptyard")
const pty = require("ptyard/node-pty")

test("open() gives a terminal that takes more input than it holds, and a PNG", async () => {
  const yard = await open()
  try {
    expect(yard.driver).toBe("node-pty")
    const session = await yard.spawn({ command: "sh", args: ["-c", "stty raw -echo; echo go; head -c 120000 | wc -c"] })
    await session.expect(/go/)
    await session.write(Buffer.alloc(60_000, "a"))
    await session.write(new TextEncoder().encode("a".repeat(60_000)))
    expect((await session.wait()).text).toContain("120000")
    expect(Buffer.from(await session.png()).toString("latin1", 1, 4)).toBe("PNG")
    await expect(yard.spawn({ command: "no-such-program" })).rejects.toBeInstanceOf(SpawnError)
    expect(require("ptyard/core").SpawnError).toBe(SpawnError)
  } finally {
    await yard.close()
  }
}, 120_000)

test("node-pty's API gives the output and the status", async () => {
  expect(pty).toMatchObject({ __esModule: true, default: { spawn: pty.spawn } })
  const program = pty.spawn("sh", ["-c", "echo hi; exit 3"], {})
  const pieces = []
  program.onData((text) => pieces.push(text))
  const { exitCode } = await new Promise((resolve) => program.onExit(resolve))
  expect([pieces.join(""), exitCode]).toEqual(["hi\r\n", 3])
}, 120_000)
