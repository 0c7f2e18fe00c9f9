import { once } from "node:events"
import { createInterface } from "node:readline"
import { attachPty } from "ptyard/server/client"
import { expect, it, onTestFinished } from "vitest"
import { connect } from "../../../agent/test/mcpHost.js"
import { eventually, userOfFile } from "./rig.js"

const { project, env, root } = userOfFile()

const agentIn = (directory: string, ...flags: Array<string>) =>
  connect(["--shared", ...flags], { startIn: directory, env: { ...env, API_KEY: "secret" } })

it("keeps an agent's terminals after the agent, where a person's send uses up none of its output", async () => {
  const { directory, run } = project()
  const first = await agentIn(directory)
  await first.call("pty_spawn", { command: "cat", name: "repl", until: "input" })
  expect((await run("send", "repl", "from a person")).stdout).toBe("from a person\nfrom a person\n")
  expect((await first.call("pty_wait", { id: "repl", until: "input" })).text).toContain("from a person\nfrom a person")
  await first.client.close()

  const second = await agentIn(directory)
  expect((await second.call("pty_write", { id: "repl", text: "again\n", until: "input" })).text).toContain(
    "again\nagain",
  )

  const script = 'trap "stty size" WINCH; printf "\\033[7mchosen\\033[m\\n"; while :; do read _; done'
  await second.call("pty_spawn", { command: "sh", args: ["-c", script], name: "menu", until: "input" })
  expect((await second.call("pty_write", { id: "menu", cols: 50, untilScreen: "^40 50$" })).text).toContain(
    'reason="screen" view="screen" cursor="3:1" highlighted="1: chosen"',
  )
})

it("holds a shared agent to its directories, its environment and its number of sessions", async () => {
  const { call } = await agentIn(project().directory, "--max-sessions", "1")
  expect(await call("pty_spawn", { command: "cat", workdir: root })).toMatchObject({
    isError: true,
    text: expect.stringContaining("outside the project"),
  })
  const script = 'echo "[$API_KEY] $PAGER"; stty -echo; read password'
  const { text } = await call("pty_spawn", {
    command: "sh",
    args: ["-c", script],
    until: "input",
    notifyOnExit: true,
    name: "pw",
  })
  expect(text).toMatch(/\[\] cat.*ptyard attach/s)
  expect((await call("pty_spawn", { command: "cat" })).text).toContain("limit reached")
  expect((await call("pty_write", { id: "pw", secret: "x", until: "exit" })).notices).toEqual([
    expect.stringContaining("ID: pw"),
  ])
})

it("holds a shared agent to its number of sessions when its calls come at once", async () => {
  const { directory, listed } = project()
  const { call } = await agentIn(directory, "--max-sessions", "2")
  const replies = await Promise.all(Array.from({ length: 5 }, () => call("pty_spawn", { command: "cat" })))
  expect(replies.filter(({ text }) => text.includes("limit reached"))).toHaveLength(3)
  expect(await listed()).toHaveLength(2)
})

it("shows a project's terminals through the page's server, and leaves them when that ends", async () => {
  const { run, begin, listed } = project()
  await run("start", "dev", "--until", "input", "--", "sh", "-c", "echo ready; exec cat")
  const web = begin(["web", "--shared"])
  onTestFinished(() => void web.kill())
  let link: string
  for await (const line of createInterface(web.stdout)) {
    link = /^open (.*)/.exec(line)?.[1]
    if (link) break
  }
  const [url, token] = link.split("/#token=")
  let seen = ""
  const attachment = attachPty({ url, token }, { ptyId: "dev", onData: (text) => (seen += text) })
  attachment.send("typed\r")
  await eventually(() => expect(seen).toBe("ready\r\ntyped\r\ntyped\r\n"))
  attachment.close()
  web.kill("SIGINT")
  await once(web, "exit")
  expect(await listed()).toMatchObject([{ name: "dev", exitCode: null, signal: null }])
  expect((await run("web", "--shared", "--driver", "script")).stderr).toContain("--driver does not go with --shared")
})
