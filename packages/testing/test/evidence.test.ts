import assert from "node:assert"
import { readdirSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { Film } from "@ptyard/pictures"
import { waitForFirst, type Yard } from "ptyard"
import { expectTerminal, withTerminals } from "ptyard/testing/matchers"
import { expect, it } from "vitest"
import { isLong } from "../../../test/long.js"
import { isRunning, scratch } from "../../embed/test/rig.js"

const sh = (script: string) => ({ command: "sh", args: ["-c", script] })

/** Runs a body that must fail, and gives the error and what was saved. */
const failing = async (body: (yard: Yard) => Promise<unknown>, options = {}) => {
  const error = await withTerminals("fails", body, { failuresDirectory: scratch(), ...options }).then(
    () => expect.unreachable(),
    (thrown) => thrown,
  )
  const folder = dirname(/^Trace: (.*)/m.exec(error.message)![1])
  const read = (name: string) => readFileSync(join(folder, name), "utf8")
  const show = JSON.parse(/id="show">(.*?)<\/script>/.exec(read("trace.html"))![1])
  const textOf = (reel: number, { rows }) =>
    rows
      .map((row) => show.reels[reel].rows[row].map(([text]) => text).join(""))
      .join("\n")
      .trimEnd()
  return { error, read, files: readdirSync(folder), show, steps: show.test.steps, textOf }
}

it("gives a passing body's result, ends its programs, and saves nothing", async () => {
  const failuresDirectory = scratch()
  const body = async (yard: Yard) => {
    const cli = await yard.forOwner("other").spawn(sh("echo hi; sleep 600"))
    expect((await waitForFirst([cli], { pattern: "hi" })).session).toBe(await yard.forOwner("other").get(cli.id))
    return (await cli.info()).pid
  }
  expect(isRunning(await withTerminals("passes", body, { failuresDirectory }))).toBe(false)
  expect(readdirSync(failuresDirectory)).toEqual([])
})

it("lists each call with its result, why its wait ended, and the screen of that moment", async () => {
  const { error, files, steps, textOf } = await failing(async (yard) => {
    const cli = await yard.spawn(sh('printf "Name? "; read name; echo "Hi $name"; exit 3'))
    await cli.wait({ until: "input" })
    await cli.type({ text: "Grace\n" })
    await expectTerminal(cli).toExitWith(3)
    assert.equal(1, 2)
  })
  expect(error).toBeInstanceOf(assert.AssertionError)
  expect(error.message).toMatch(
    /^1 == 2\n\nProgram 1: sh .*\nThe screen:\n {2}│ Name\? Grace\n {2}│ Hi Grace\nPicture: /,
  )
  expect(error.stack).toContain(`${error.message}\n    at `)
  expect(files).toEqual(["1.cast", "1.png", "trace.html"])
  expect(steps.slice(1)).toMatchObject([
    {
      call: 'wait({ until: "input" })',
      because: "blocked-read",
      place: expect.stringMatching(/evidence.test.ts:\d+$/),
    },
    { call: 'type({ text: "Grace\\n" })', state: "passed" },
    { call: "toExitWith(3)", outcome: "the program ended with status 3", because: "exit" },
    { call: "The test failed", state: "failed", outcome: "1 == 2" },
  ])
  expect([textOf(0, steps[1].frame), textOf(0, steps[3].frame)]).toEqual(["Name?", "Name? Grace\nHi Grace"])
})

it("keeps a secret, a password typed as text, and variables out of all that it writes", async () => {
  const blabbing = String.raw`stty -echo; printf 'Password: '; read one; printf 'Again: '; read two; printf '\n0123%s\n' "$one"
    printf '\033[1m%s\033[m%s\nend' "$(echo "$one" | cut -c-3)" "$(echo "$one" | cut -c4-)"; read _`
  const { error, read, show, steps, textOf } = await failing(async (yard) => {
    const cli = await yard.spawn({ ...sh(blabbing), env: { TOKEN: "tok-123" }, size: { cols: 10, rows: 9 } })
    await cli.send({ secret: 'hunter"2x' }, { pattern: "Again" })
    await cli.send({ text: "swordfish\n" }, { pattern: "end" })
    await expectTerminal(cli).not.toShow("swordfish")
    await expectTerminal(cli).not.toShow('hunter"2x', { timeoutMs: 0 })
  })
  for (const text of [error.message, error.stack, read("1.cast"), JSON.stringify(show)])
    expect(text).not.toMatch(/\bhun|"2x|swordfish|tok-123/)
  expect(steps[0].call).toContain("env: { TOKEN: … }")
  expect(textOf(0, steps.at(-1).frame)).toContain("0123******\n***\n*********\nend")
})

it("leaves out much pasted text that was never shown", async () => {
  const { steps } = await failing(async (yard) => {
    const cli = await yard.spawn(sh("stty raw -echo; printf ready; cat > /dev/null"))
    await expectTerminal(cli).toShow("ready")
    for (let paste = 0; paste < 20; paste++) await cli.write(`${paste}${"word    ".repeat(250)}`)
    throw new Error("enough")
  })
  expect([steps.length, JSON.stringify(steps).includes("word")]).toEqual([23, false])
})

const outputIn = (cast: string): string =>
  Film.read(cast)
    .events.map((event) => event.output)
    .join("")

it("records on after a restart", async () => {
  const { read } = await failing(async (yard) => {
    const cli = await yard.spawn(sh("echo first"))
    await cli.exit()
    await cli.restart(sh("echo again"))
    await expectTerminal(cli).toShow("never")
  })
  expect(outputIn(read("1.cast"))).toBe("first\r\nagain\r\n")
})

it.runIf(isLong)("keeps the end of a flood", async () => {
  const { read } = await failing(async (yard) => {
    const cli = await yard.spawn(sh("echo first; yes $(printf %070d 0) | head -c 9000000; echo last"))
    await expectTerminal(cli).toExitWith(1)
  })
  const output = outputIn(read("1.cast"))
  expect([output.slice(-7), output.includes("first"), output.length < 8_000_000]).toEqual(["0last\r\n", false, true])
})

it("fails at the test's time limit, whatever it waits in, and says which call that was", async () => {
  const body = async (yard: Yard) => {
    const cli = await yard.spawn(sh("sleep 600"))
    await cli.exit()
  }
  const { error, steps } = await failing(body, { timeoutMs: 2_000 })
  expect(error.message).toMatch(/^The test ran out of time in (exit|spawn)\(…\)\./)
  expect(steps.at(-1).state).toBe("unfinished")
})

it("keeps the test's own error where nothing can be saved", async () => {
  const body = async (yard: Yard) => expectTerminal(await yard.spawn(sh("echo hi"))).toExitWith(1)
  await expect(withTerminals("x", body, { failuresDirectory: "/dev/null" })).rejects.toThrow(
    /^Expected the program to exit with 1.*Trace: not saved: ENOTDIR/s,
  )
})
