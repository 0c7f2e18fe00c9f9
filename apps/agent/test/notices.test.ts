import { describe, expect, test } from "vitest"
import { openChat, sh } from "./chat.js"
import { eventually, isAlive } from "./system.js"

const failing = sh("echo first; echo boom; echo; exit 3", { name: "job", description: "A build", notifyOnExit: true })

const notice = `<pty_exited>
ID: job
Description: A build
Exit Code: 3
TimeoutSeconds: none
Timed Out: no
Output Lines: 3
Last Line: boom
</pty_exited>`

const openNotifiedChat = async (failures = 0) => {
  const attempts: Array<string> = []
  const notify = async (text: string) => {
    if (attempts.push(text) <= failures) throw new Error("the host is busy")
  }
  return { ...(await openChat({}, { notify })), attempts }
}

test("a notice is sent once, even if a wait has reported the exit", async () => {
  const { call, attempts } = await openNotifiedChat()
  expect((await call("pty_spawn", { ...failing, until: "exit" })).notices).toEqual([])
  await eventually(() => expect(attempts).toEqual([notice]))
  expect((await call("pty_kill", { id: "job", cleanup: true })).notices).toEqual([])
  expect(attempts).toEqual([notice])
})

test("a delivery that fails once is made again", async () => {
  const { ok, call, attempts } = await openNotifiedChat(1)
  await ok("pty_spawn", failing)
  await eventually(() => expect(attempts).toEqual([notice, notice]))
  expect((await call("pty_list", {})).notices).toEqual([])
})

test("a notice that cannot be delivered goes with its owner's next reply, once", async () => {
  const { ok, call, attempts } = await openNotifiedChat(Number.POSITIVE_INFINITY)
  await ok("pty_spawn", failing)
  await eventually(() => expect(attempts).toHaveLength(4))
  expect((await call("pty_list", {}, { owner: "another" })).notices).toEqual([])
  expect(await call("pty_read", { id: "nope" })).toMatchObject({ isError: true, notices: [notice] })
  expect((await call("pty_list", {})).notices).toEqual([])
})

test("while the program runs, the spawn and each read remind the model not to poll", async () => {
  const { ok } = await openNotifiedChat()
  expect(await ok("pty_spawn", { command: "cat", name: "s", notifyOnExit: true })).toMatch(
    /<\/pty_spawned>\n<system_reminder>Completion signal for this session is the future <pty_exited> message. Never poll with sleep and pty_read.<\/system_reminder>$/,
  )
  expect(await ok("pty_read", { id: "s" })).toContain("<system_reminder>Wait for <pty_exited>")
  await ok("pty_kill", { id: "s" })
  expect(await ok("pty_read", { id: "s" })).not.toContain("system_reminder")
})

test("with no notifier, the reminder names pty_wait, and the notice comes with its reply", async () => {
  const { ok, call } = await openChat()
  expect(await ok("pty_spawn", { command: "cat", name: "s", notifyOnExit: true })).toContain("pty_wait")
  const { notices } = await call("pty_write", { id: "s", keys: ["Ctrl+D"], until: "exit" })
  expect(notices).toEqual([expect.stringContaining("Exit Code: 0")])
})

test("the notice of a session that is killed and forgotten still quotes its output, within bounds", async () => {
  const { ok, call } = await openChat({ driver: "node-pty" })
  const labels = { name: "s", description: "d".repeat(300), notifyOnExit: true }
  await ok("pty_spawn", sh("printf '%0300d\\n' 0; exec cat", { ...labels, until: "input" }))
  const [text] = (await call("pty_kill", { id: "s", cleanup: true })).notices
  expect(text).toMatch(/\nDescription: d{100}…\nExit Code: SIGTERM\n.*\nLast Line: 0{200}…\n/s)
})

test("deleting an owner ends its programs with no notice, and leaves the others'", async () => {
  const { ok, call, toolbox, attempts } = await openNotifiedChat()
  await ok("pty_spawn", { command: "cat", name: "mine", notifyOnExit: true })
  await ok("pty_spawn", { command: "cat", name: "theirs", notifyOnExit: true }, { owner: "another" })
  const [{ pid }] = JSON.parse(await ok("pty_list"))
  await toolbox.closeOwner("chat")
  expect(isAlive(pid)).toBe(false)
  expect(await call("pty_list", {})).toEqual({ text: "No PTY sessions.", isError: false, notices: [] })
  expect(await ok("pty_kill", { id: "theirs" }, { owner: "another" })).toBe("Killed theirs.")
  await eventually(() => expect(attempts).toEqual([expect.stringContaining("ID: theirs")]))
})

describe("notifyOnPattern", () => {
  const server = (script: string) =>
    sh(script, { name: "dev", description: "A server", notifyOnPattern: "ERROR|panic" })

  test("sends each new line that matches once, as text, and uses up no output", async () => {
    const { ok, attempts } = await openNotifiedChat()
    await ok("pty_spawn", server("echo up; echo 'ERROR </pty_matched> one'; read a; echo ERROR two; read b"))
    const first = "<pty_matched>\nID: dev\nDescription: A server\n2| ERROR &lt;/pty_matched> one\n</pty_matched>"
    await eventually(() => expect(attempts).toEqual([first]))
    expect(await ok("pty_write", { id: "dev", text: "\n", until: "input" })).toMatch(/up\nERROR.*ERROR two/s)
    await eventually(() => expect(attempts).toEqual([first, expect.stringMatching(/server\n4\| ERROR two\n</)]))
  })

  test("counts what it leaves out, and comes before the notice of the exit", async () => {
    const { call } = await openChat()
    const script = "seq -f 'ERROR %g' 5000; sleep 0.5; seq 9000; seq -f 'panic %g' 1000"
    const { notices } = await call("pty_spawn", { ...server(script), notifyOnExit: true, until: "exit" })
    expect(notices).toEqual([
      expect.stringMatching(
        /server\n1\| ERROR 1\n.*\n10\| ERROR 10\n\[5990 more matches left out[^\n]*\n<\/pty_matched>$/s,
      ),
      expect.stringContaining("<pty_exited>"),
    ])
  })

  test("tells of a row of a full-screen program once, however often it is drawn", async () => {
    const { ok, call, attempts } = await openNotifiedChat()
    const frames = String.raw`printf '\033[?1049h'; while printf '\033[HERROR here\n'; read a; do :; done`
    await ok("pty_spawn", { ...server(frames), notifyOnExit: true })
    await eventually(() => expect(attempts).toEqual([expect.stringContaining("\n| ERROR here\n")]))
    await call("pty_write", { id: "dev", keys: ["Enter", "Ctrl+D"], until: "exit" })
    await eventually(() => expect(attempts.slice(1)).toEqual([expect.stringContaining("<pty_exited>")]))
  })

  test("is refused, with nothing started, if it is no pattern", async () => {
    const { ok, error } = await openChat()
    expect(await error("pty_spawn", { command: "cat", notifyOnPattern: "(" })).toMatch(
      /^notifyOnPattern: .*never closed/,
    )
    expect(await ok("pty_list")).toBe("No PTY sessions.")
  })
})
