// What a recording cannot show: real programs that answer to what ptyard does.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { open, type Yard } from "ptyard"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { peer } from "../../scripts/peers.js"
import { eventually } from "../eventually.js"
import { eventsOf } from "./recordings.js"
import { replay } from "./replay.js"

const folder = mkdtempSync(join(tmpdir(), "ptyard-waits-"))
let yard: Yard
beforeAll(async () => {
  yard = await open({ environment: "minimal" })
})
afterAll(async () => {
  await yard.close()
  rmSync(folder, { recursive: true })
})

const start = async (command: string, args: Array<string>, options = {}) => {
  const session = await yard.spawn({ command, args, cwd: folder, env: { HOME: folder }, ...options })
  return { session, first: await session.wait({ until: "input" }) }
}

const node = (source: string, options = {}) =>
  start(
    process.execPath,
    ["-e", `const reader = readline.createInterface(process.stdin, process.stdout); ${source}`],
    options,
  )

describe("a secret", () => {
  /** The real sudo, for the user nobody, whose password is hunter2 in a mount namespace of its own. */
  const sudo = (options: string) => {
    const rules = "Defaults pwfeedback, !lecture, !syslog, !fqdn, timestamp_timeout=0\nnobody ALL=(ALL) ALL\n"
    const hash = "$6$ptyard$9byYLwBhKErLI2mhJuEixPnUKmNQCnqFYtoF7xTZ/ShUq7rXJr3MKw5u984ifPTgUsZYNO57ULzfGHWuGjDvQ0"
    const script = `
      mount -t tmpfs private /run && cd /run && printf %s "$1" > sudoers && printf %s "$2" > shadow &&
      chmod 440 sudoers && mount --bind sudoers /etc/sudoers && mount --bind shadow /etc/shadow &&
      exec setpriv --reuid=nobody --regid=nogroup --clear-groups ${peer("sudo")} ${options} id -un`
    const [command, ...args] = [...(process.getuid() === 0 ? [] : ["sudo"]), "unshare", "-m", "sh", "-c", script]
    return start(command, [...args, "sh", rules, `root:*:1::::::\nnobody:${hash}:20000::::::\n`])
  }

  it.for(["", "-p Password:"])(
    "answers sudo %s, which draws a star for each key, also after a wrong one",
    async (options) => {
      const { session, first } = await sudo(options)
      expect(first).toMatchObject({ reason: "input", hiddenInput: true })
      expect(await session.send({ secret: "wrong" })).toMatchObject({ reason: "input", hiddenInput: true })
      expect((await session.send({ secret: "hunter2" }, { until: "exit" })).text).toMatch(/^root$/m)
      expect((await session.read()).text).not.toMatch(/hunter2|wrong/)
    },
  )

  it("answers pinentry", async () => {
    const commands = "OPTION ttyname=$(tty)\\nOPTION ttytype=$TERM\\nSETPROMPT Passphrase:\\nGETPIN\\n"
    const { session, first } = await start("sh", ["-c", `printf "${commands}" | ${peer("pinentry")} > pin`])
    expect(first).toMatchObject({ reason: "input", hiddenInput: true })
    await session.send({ secret: "hunter2" }, { until: "exit" })
    expect(readFileSync(join(folder, "pin"), "utf8")).toContain("\nD hunter2\n")
  })

  it("is not given to a prompt that shows typing, but is too busy to do so at once", async () => {
    const busy =
      "process.stdin.prependOnceListener('data', () => { for (const end = Date.now() + 1500; Date.now() < end; ); })"
    const { session } = await node(`reader.question("[sudo] password for ann: ", () => {}); ${busy}`)
    await expect(session.send({ secret: "hunter2" })).rejects.toThrow("trial key")
  })

  it.for(["Password: ", "[sudo] password for ann: "])("is not given to `%s` if that shows typing", async (prompt) => {
    const { session } = await node(`reader.question("${prompt}", (got) => console.log(JSON.stringify({ got })))`)
    await expect(session.send({ secret: "hunter2" }, { timeoutMs: 300 })).rejects.toMatchObject({
      reason: "SecretRefused",
      message: expect.stringMatching(/held for 0(\.\d)? s|trial key/),
    })
    expect((await session.send({ text: "\n" }, { pattern: "got" })).match).toBe('{"got":""}')
  })
})

describe("a program that is stopped", () => {
  it("goes on if it stopped itself, as nano does on Ctrl-Z", async () => {
    const { session } = await start("sh", ["-c", 'read line; kill -STOP $$; echo "got $line"; read line'])
    expect(await session.send({ text: "on\n" })).toMatchObject({ reason: "input", text: "on\ngot on" })
  })

  it("goes on after Ctrl-Z though nobody waits", async () => {
    const { session } = await start("sh", ["-c", "stty raw; head -c1; kill -STOP $$; touch resumed; read line"])
    await session.write("\x1a")
    await eventually(() => readFileSync(join(folder, "resumed")))
  })

  it("stays so if a caller stopped it, and says so", async () => {
    const { session } = await start("cat", [])
    await session.signal("SIGSTOP")
    await eventually(async () => expect((await session.wait({ timeoutMs: 0 })).because).toBe("stopped"))
    expect(await session.send({ text: "on\n" })).toMatchObject({ reason: "idle", because: "stopped", text: "on" })
    await session.signal("SIGCONT")
    expect(await session.wait({ until: "input" })).toMatchObject({ because: "blocked-read", text: "on" })
  })
})

it("says when output was not UTF-8, which luit mends", async () => {
  writeFileSync(join(folder, "gbk"), Uint8Array.of(0xc4, 0xe3, 0xba, 0xc3))
  writeFileSync(join(folder, "real"), "\ufffd")
  const shown = async (command: string, ...args: Array<string>) => {
    const session = await yard.spawn({ command, args, cwd: folder, env: { LC_ALL: "C.UTF-8" } })
    const { text, notUtf8 } = await session.wait({ pattern: "^[^\\n]+$" })
    return { text, notUtf8 }
  }
  expect(await shown("cat", "gbk")).toEqual({ text: expect.stringContaining("\ufffd"), notUtf8: true })
  expect(await shown("cat", "real")).toEqual({ text: "\ufffd" })
  expect(await shown(peer("luit"), "-encoding", "GBK", "cat", "gbk", "-")).toEqual({ text: "你好" })
})

it("enters lines at prompts that sound like work, and records that for a replay, without the secret", async () => {
  const questions = '["Billing address: ", "Encoding: ", "Rating (1-5): ", "Token: ", "End: "]'
  const ask = "new Promise((got) => reader.question(question, got))"
  const { session, first } = await node(
    `setInterval(() => {}, 500); (async () => { for (const question of ${questions}) await ${ask} })()`,
    { recordWaits: true },
  )
  expect(first).toMatchObject({ reason: "input", because: "line-editor" })
  expect(await session.send({ lines: ["here", "utf8", "5"] })).toMatchObject({ reason: "input", linesSent: 3 })
  await session.send({ secret: "hunter2", secretPrompt: "Token" })
  const events = eventsOf(await session.waitRecording())
  expect(events.flatMap(([, kind, text]) => (kind === "typed" ? text : []))).toEqual(["here\r", "utf8\r", "5\r", "\r"])
  // A replay repeats the kernel's last answer for ever, and a sample after the wait may have caught the timer at work.
  const lastRead = events.findLastIndex(([, kind, reader]) => kind === "reader" && reader.state === "reading")
  const upToLastRead = events.filter(([, kind], index) => kind !== "reader" || index <= lastRead)
  const replayed = await replay([...upToLastRead, [0, "done", "the last"]])
  expect(replayed).toMatchObject([{ reason: "input", because: "line-editor" }])
  await expect((await start("cat", [])).session.waitRecording()).rejects.toThrow("recordWaits must be given")
})

it("leaves out of a recording a password that a person types key by key", async () => {
  const script = "stty -echo; printf 'Password: '; read word; stty echo; printf 'Name: '; read name"
  const { session } = await start("sh", ["-c", script], { recordWaits: true })
  for (const key of "hunter2\r") await session.write(key)
  await session.expect({ text: "Name:" })
  await session.write("me")
  const typed = eventsOf(await session.waitRecording()).flatMap(([, kind, text]) => (kind === "typed" ? text : []))
  expect(typed.join("")).toBe("\rme")
})
