// Small inputs that break other terminal libraries, each with its right result.
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { type LocalDriverName, shellStatus } from "ptyard"
import { describe, expect, it } from "vitest"
import { runs } from "../../../test/long.js"
import { collect, isRunning, linesAtExit, openYard, scratch } from "./rig.js"

export const describeRealTerminals = (driver: LocalDriverName) =>
  describe(`on ${driver}`, () => {
    const sh = async (script: string, options = {}) => (await openYard({ driver, ...options })).sh(script)

    const bash = async () => {
      const session = await (await openYard({ driver })).spawn({
        command: "bash",
        args: ["--norc"],
        env: { HISTFILE: "" },
      })
      await session.wait({ until: "input" })
      return session
    }

    it("gives a program its own umask, niceness and limits, and every variable unchanged", async () => {
      const yard = await openYard({ driver })
      const limits = { cpu: { soft: 70, hard: 90 }, nofile: { soft: 200, hard: null } }
      const options = { process: { umask: 0o027, niceness: 19, limits }, env: { "odd.name": "1" } }
      const hostsUmask = process.umask()
      const settings = await yard.sh("echo $(umask) $(nice) $(ulimit -St) $(ulimit -Ht) $(ulimit -Sn)", options)
      expect([await linesAtExit(settings), process.umask()]).toEqual([["0027 19 70 90 200"], hostsUmask])
      const variable = await yard.spawn({ command: "printenv", args: ["odd.name"], ...options })
      expect(await linesAtExit(variable)).toEqual(["1"])
    })

    it(`delivers 200 KB exactly from each of ${runs(32)} sessions, 16 at once`, async () => {
      const yard = await openYard({ driver })
      const waiting = Array.from({ length: runs(32) }, (_, index) => index)
      const wrong = []
      const worker = async () => {
        for (let index = waiting.pop(); index !== undefined; index = waiting.pop()) {
          const session = await yard.sh(`printf '%0200000dEND' ${index}`, { screen: index % 10 === 0 ? "live" : "off" })
          await session.exit()
          if ((await session.read()).text !== `${String(index).padStart(200_000, "0")}END`) wrong.push(index)
          await session.remove()
        }
      }
      await Promise.all(Array.from({ length: 16 }, worker))
      expect(wrong).toEqual([])
    })

    it.each([
      ["joins a character split across reads", String.raw`printf '\342\202'; sleep .2; printf '\254 ok\n'`, ["€ ok"]],
      ["joins an escape sequence split across reads", String.raw`printf 'a\033[3'; sleep .2; printf '2mb\n'`, ["ab"]],
      [
        "shows a progress bar's last state",
        String.raw`printf 'get 10%%\rget 99%%\r\033[Kdone\nabcdef\rXY\n'`,
        ["done", "XYcdef"],
      ],
      [
        "answers a query with no viewer",
        `bash -c 'stty -echo; printf "abc\\033[6n"; read -rsdR p; echo " at \${p#*[}"'`,
        ["abc at 1;4"],
      ],
    ])("%s", async (_, script, lines) => expect(await linesAtExit(await sh(script))).toEqual(lines))

    it("types backslashes as they are", async () => {
      const session = await sh("head -n1 | wc -c")
      await session.type({ text: "C:\\new\\table\n" })
      expect((await linesAtExit(session)).at(-1)).toBe("13")
    })

    it("sends arrows as a full-screen program asked for them", async () => {
      const session = await sh(String.raw`printf '\033[?1h'; stty raw -echo; head -c3 | od -c`)
      await session.wait({ until: "input" })
      expect((await session.send({ keys: ["Down"] }, { until: "exit" })).text).toMatch(/033 +O +B/)
    })

    it("gives a controlling terminal, so Ctrl-C interrupts", async () => {
      const session = await sh("echo hi >/dev/tty; cat; echo survived")
      expect((await session.wait({ until: "input" })).text).toBe("hi")
      await session.type({ keys: ["Ctrl+C"] })
      expect(shellStatus(await session.exit())).toBe(130)
    })

    it("ends a nohup child of an interactive shell", async () => {
      const session = await bash()
      const { match } = await session.send(
        { text: "nohup sleep 600 >/dev/null 2>&1 &\n" },
        { pattern: String.raw`^\[1] \d+$` },
      )
      const pid = Number(match.split(" ")[1])
      expect(isRunning(pid)).toBe(true)
      await session.kill()
      expect(isRunning(pid)).toBe(false)
    })

    it("never reads death by a signal as success", async () => {
      const expected = driver === "script" ? { exitCode: 137, signal: null } : { exitCode: null, signal: "SIGKILL" }
      expect(await (await sh("kill -KILL $$")).exit()).toEqual(expected)
    })

    it("names why a spawn failed, and has no session for it", async () => {
      const yard = await openYard({ driver })
      const file = join(scratch(), "notes")
      writeFileSync(file, "")
      for (const [options, reason, named] of [
        [{ command: "no-such-cmd" }, "ProgramNotFound", "no-such-cmd"],
        [{ command: file }, "NotExecutable", file],
        [{ command: "pwd", cwd: `${file}-dir` }, "DirectoryNotFound", `${file}-dir`],
      ])
        await expect(yard.spawn(options)).rejects.toMatchObject({ reason, message: expect.stringContaining(named) })
      expect(await yard.list()).toEqual([])
    })

    it("keeps a 20 MB line within its limits", async () => {
      const session = await sh(String.raw`head -c 20000000 /dev/zero | tr '\0' x`)
      const { text, dropped, omitted, lines } = await session.wait({ maxLength: 200_000, timeoutMs: Infinity })
      expect(text.length).toBeLessThanOrEqual(200_000)
      expect(dropped + omitted + lines.length).toBe(Math.ceil(20_000_000 / 65_536))
      expect(await session.read()).toMatchObject({ cursor: 20_000_000, dropped: 19_000_000 })
    })

    it("finds an early line on disk, and in memory says that it is gone", async () => {
      const search = async (history) => {
        const session = await sh("seq 600000", { history })
        await session.exit()
        return session.search({ pattern: "^1234$" })
      }
      expect(await search("disk")).toMatchObject({ matches: [{ number: 1_234 }], complete: true })
      expect(await search("memory")).toMatchObject({ matches: [], complete: false })
    })

    it("is not blocked by a pattern that would backtrack", async () => {
      const session = await sh(String.raw`printf '%040dx\n' 0`)
      await session.exit()
      expect(await session.search({ pattern: String.raw`^(\d+,?)+$` })).toMatchObject({ matches: [], complete: true })
    })

    it("does not match the echo of a command", async () => {
      expect((await (await bash()).send({ text: "sleep .3; echo FIN\n" }, { pattern: "FIN" })).match).toBe("FIN")
    })

    it("holds a secret until echo is off, and shows it nowhere", async () => {
      const session = await sh("sleep .5; stty -echo; read secret; stty echo; echo ${#secret}")
      await session.type({ secret: "hunter2" })
      expect(await linesAtExit(session)).toEqual(["7"])
    })

    it("delivers a line too long for line mode whole", async () => {
      const session = await sh("stty -echo; head -n1 | wc -c")
      expect((await session.wait({ until: "input" })).hiddenInput).toBe(true)
      expect((await session.send({ text: `${"é".repeat(10_000)}\n` }, { until: "exit" })).text).toBe("20001")
    })

    it("gives the next session none of the input that the last one left", async () => {
      const yard = await openYard({ driver })
      const first = await yard.sh("stty raw -echo; head -c1 >/dev/null")
      await first.wait({ until: "input" })
      await Promise.allSettled([first.write("x".repeat(65_536)), first.write("x".repeat(65_536)), first.exit()])
      const second = await yard.sh("head -n1", { tap: true })
      await second.write("mine\n")
      expect(Buffer.concat(await collect(second.bytes())).toString()).toBe("mine\r\nmine\r\n")
    })

    it("drives Node's REPL with no prompt pattern", async () => {
      const repl = await (await openYard({ driver })).spawn({ command: "node", env: { NODE_REPL_HISTORY: "" } })
      await repl.wait({ until: "input" })
      for (const factor of [6, 7, 8])
        expect(await repl.send({ text: `${factor} * 7\n` })).toMatchObject({
          reason: "input",
          text: `> ${factor} * 7\n${factor * 7}\n> `,
        })
    })
  })
