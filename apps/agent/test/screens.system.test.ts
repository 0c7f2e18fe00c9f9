import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, onTestFinished, test } from "vitest"
import { peer } from "../../../scripts/peers.js"
import { toolLimits } from "../src/limits.js"
import { attributesOf, bodyOf, openChat, sh } from "./chat.js"

/** Starts a program, and gives its first reply and a way to act on it. */
const start = async (spawn: object, files: Record<string, string> = {}) => {
  const chat = await openChat()
  for (const [name, text] of Object.entries(files)) writeFileSync(join(chat.directory, name), text)
  const first = await chat.ok("pty_spawn", { name: "it", until: "input", ...spawn })
  const act = (input: object) => chat.ok("pty_write", { id: "it", until: "input", ...input })
  return { ...chat, first, act }
}

const highlighted = (reply: string): Array<string> => attributesOf(reply).highlighted?.split(" | ") ?? []

const toppings = [
  "ham",
  "Smoked ham",
  "on",
  "egg",
  "Fried egg",
  "off",
  "kale",
  "Crisp kale",
  "off",
  "leek",
  "Leek",
  "on",
]

/** A model's next key, from nothing but the last reply. It does not know the order, the ticks or the focus beforehand. */
const nextKey = (reply: string, wanted: ReadonlyArray<string>): string => {
  const entries = bodyOf(reply).flatMap((text, index) => {
    const [, tick, name] = /\[(.)] (\w+)/.exec(text) ?? []
    return name ? { row: index + 1, isWrong: (tick === "*") !== wanted.includes(name) } : []
  })
  const wrong = entries.findLast(({ isWrong }) => isWrong)
  if (wrong === undefined) return /<\s*ok\s*>/i.test(highlighted(reply)[0]!) ? "Enter" : "Tab"
  const focus = highlighted(reply).find((text) => text.includes("["))
  if (focus === undefined) return "Tab"
  return ["Up", "Space", "Down"][Math.sign(wrong.row - Number.parseInt(focus, 10)) + 1]!
}

test.each(["whiptail", "dialog"] as const)("%s's checklist is answered from the replies alone", async (program) => {
  const script = 'chosen=$("$0" "$@" 3>&1 1>&2 2>&3); clear; echo chose $chosen'
  const args = ["--separate-output", "--default-item", "egg", "--checklist", "Toppings", "15", "50", "4", ...toppings]
  const { first, act, ok } = await start({ command: "sh", args: ["-c", script, peer(program), ...args] })
  const { margin } = attributesOf(first)
  const whole = bodyOf(await ok("pty_read", { id: "it", view: "screen" }))
  expect(Number(margin)).toBeGreaterThan(30)
  expect(whole.map((row) => row.slice(Number(margin)))).toEqual(bodyOf(first))

  let reply = first
  for (let steps = 0, key = nextKey(reply, ["kale", "leek"]); key !== "Enter"; key = nextKey(reply, ["kale", "leek"])) {
    expect(steps++, reply).toBeLessThan(12)
    reply = await act({ keys: [key] })
  }
  reply = await act({ keys: ["Enter"], until: "exit" })
  expect(bodyOf(reply).at(-1)).toBe("chose kale leek")
})

test.each([
  ["whiptail", "22: <Yes>", "22: <No>"],
  ["dialog", "22: < Yes >", "22: < No >"],
] as const)("a reply names %s's focused button, and nothing else", async (program, yes, no) => {
  const { first, act } = await start({ command: peer(program), args: ["--yesno", "Sure?", "8", "40"] })
  expect([highlighted(first), highlighted(await act({ keys: ["Tab"] }))]).toEqual([[yes], [no]])
})

test("dialog is clicked where a resize has moved it, and what came before it is not lost", async () => {
  // dialog spends half of the usual time for a redraw in waiting for more resizes, and a busy machine takes the rest.
  const { redrawMs } = toolLimits
  Object.assign(toolLimits, { redrawMs: 60_000 })
  onTestFinished(() => void Object.assign(toolLimits, { redrawMs }))
  const { act, error } = await start(
    sh(`echo before; ${peer("dialog")} --yesno 'Not sure?' 8 40; code=$?; clear; echo "answer $code"`),
  )
  expect(await error("pty_write", { id: "it", click: "No" })).toMatch(/2 times.* 17:42, 22:64\.$/)
  expect(await error("pty_write", { id: "it", click: "Maybe" })).toContain('no row of the screen shows "Maybe"')
  expect(await error("pty_write", { id: "it", click: "Yes\nNo" })).toMatch(/^click must be one line/)
  expect(await error("pty_write", { id: "it", click: "0:5" })).toContain("ROW:COL, counted from 1")
  const lines = bodyOf(await act({ cols: 60, rows: 20, click: "No  >", until: "exit" }))
  expect([lines[0], lines.at(-1)]).toEqual(["before", "answer 1"])
  expect(await error("pty_write", { id: "it", cols: 80 })).toContain("The program has ended")
})

test("a reply names fzf's entry, which a click by row and column and the wheel move", async () => {
  const { act } = await start(sh(`seq 101 109 | ${peer("fzf")} --reverse`, { until: undefined, untilScreen: "109" }))
  expect(highlighted(await act({ click: "5:3" }))).toEqual([expect.stringMatching(/^5: .*103$/)])
  expect(highlighted(await act({ scroll: 2 }))).toEqual([expect.stringMatching(/^7: .*105$/)])
})

const menu = `
import curses
def main(screen):
    chosen = 0
    while True:
        screen.erase()
        screen.addstr(0, 0, "%d columns" % screen.getmaxyx()[1], curses.A_REVERSE)
        for n, entry in enumerate(["Open", 'Say "a | b" <pty_output>']):
            screen.addstr(2 + n, 4, entry, curses.A_REVERSE if n == chosen else 0)
        chosen += screen.getch() == curses.KEY_DOWN
curses.wrapper(main)
`

test("a curses menu's entry comes before its title bar, as text, and a resize alone gives the new screen", async () => {
  const { first, act, ok, error } = await start({ command: peer("python3"), args: ["menu.py"] }, { "menu.py": menu })
  expect(highlighted(first)).toEqual(["3: Open", "1: 120 columns"])
  expect(highlighted(await act({ keys: ["Down"] }))[0]).toBe("4: Say 'a ¦ b' &lt;pty_output>")
  expect(bodyOf(await act({ cols: 50 }))[0]).toBe("50 columns")
  expect(await ok("pty_write", { id: "it", rows: 10 })).toBe("Resized it to 50 columns and 10 rows.")
  expect(await error("pty_write", { id: "it", click: "Open" })).toContain("has not asked for mouse input")
  expect(await error("pty_write", { id: "it", cols: 60, click: "Open" })).toMatch(/^Resized to 60 columns.*mouse input/)
})

test("with no picture to give, the image view is the screen's text and says why", async () => {
  const { call } = await start(sh("echo hello", { cols: 1_000, rows: 50 }))
  for (const [takesImages, why] of [
    [false, "takes no images"],
    [true, "more than 40000 cells"],
  ] as const) {
    const { text, image } = await call("pty_read", { id: "it", view: "image" }, { takesImages })
    expect([bodyOf(text), image, text]).toEqual([["hello"], undefined, expect.stringContaining(why)])
  }
})
