// tmux is the outside judge: the same program runs in it and in a session, and both get the same keys.
import { execFileSync } from "node:child_process"
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { peer } from "../../../scripts/peers.js"
import { eventually } from "../../../test/eventually.js"
import { openYard, scratch } from "./rig.js"

const sideBySide = async (script: string) => {
  const cwd = scratch()
  writeFileSync(
    join(cwd, "file"),
    Array.from({ length: 300 }, (_, index) => `${index} 漢字 e\u0301 ${"word ".repeat(index % 15)}\n`).join(""),
  )
  writeFileSync(join(cwd, "tmux.conf"), "set -g status off\nset -g escape-time 0\n")
  // tmux's less outlives `kill-server` by a moment, and would save its history while the folder is being removed.
  const env = { PATH: "/usr/bin:/bin", HOME: cwd, LANG: "C.UTF-8", SHELL: "/bin/sh", LESSHISTFILE: "-" }
  const tmux = (...args) =>
    execFileSync(peer("tmux"), ["-S", join(cwd, "socket"), "-f", "tmux.conf", ...args], { cwd, env, encoding: "utf8" })
  tmux("new", "-d", "-x", "50", "-y", "12", script)
  onTestFinished(() => void tmux("kill-server"))
  const session = await (await openYard({ environment: "fixed" })).sh(script, {
    cwd,
    env,
    size: { cols: 50, rows: 12 },
  })

  const agree = async () => {
    await eventually(async () =>
      expect(tmux("capture-pane", "-p").replace(/ +$/gm, "").trimEnd()).toBe((await session.screen()).text),
    )
    return (await session.screen()).text
  }
  await session.wait({ until: "input" })
  await agree()
  return {
    agree,
    press: async (...keys) => {
      for (const key of keys) {
        tmux("send-keys", key)
        await session.send({ keys: [key] })
        await agree()
      }
      return agree()
    },
    resize: async (cols, rows) => {
      // A program that has drawn its screen, and is not yet asleep in its read, may put a resize off until the next key.
      const pid = tmux("display", "-p", "#{pane_pid}").trim()
      await eventually(() => expect(readFileSync(`/proc/${pid}/stat`, "utf8")).toMatch(/\((vim|less)\) S /))
      tmux("resize-window", "-x", String(cols), "-y", String(rows))
      const cursor = await session.cursor()
      await session.resize({ cols, rows })
      await eventually(async () => expect(await session.cursor()).toBeGreaterThan(cursor))
      await session.wait({ until: "input" })
      return agree()
    },
  }
}

it("shows vim as tmux does, through edits and resizes", async () => {
  const vim = await sideBySide(`exec ${peer("vim")} -u NONE -N -n -i NONE file`)
  expect(await vim.press("C-f", "Down", "d", "d", "O", "x", "Escape")).toMatch(/^x$/m)
  expect((await vim.resize(33, 20)).split("\n").length).toBeGreaterThan(12)
  await vim.resize(90, 6)
  expect(await vim.press("G")).toMatch(/^299 漢字/m)
})

it("shows less as tmux does, scrolling both ways and after a resize", async () => {
  const less = await sideBySide(`exec ${peer("less")} file`)
  await less.press("Space", "Down", "Up", "Up", "/", "2", "0", "0", "Enter")
  expect(await less.resize(30, 9)).toMatch(/^200 漢字/)
})

it.each([
  [
    "a progress bar",
    String.raw`for n in 1 20 100; do printf '\r\033[K[%s%%]' $n; done; printf '\na\nb\n\033[2A\033[2Kredrawn\n\n'`,
    /^\[100%]\nredrawn\nb$/,
  ],
  ["wide characters", String.raw`printf '%049d漢字😀é\n한x\tz\n' 0`, /^0{49}\n漢字😀é\n/],
  ["a scroll region", String.raw`seq 12; printf '\033[3;6r\033[6Ha\nb\nc\033[3H\033M\033[Lup\033[r'`, /^2\n3\nup\n/],
])("shows %s as tmux does", async (_, script, expected) =>
  expect(await (await sideBySide(`${script}; cat`)).agree()).toMatch(expected),
)

const classicKeys = [
  ...["Enter", "Tab", "Space", "Up", "Down", "Left", "Right", "Insert", "Delete", "PageUp", "PageDown", "a", "G", "é"],
  ...Array.from({ length: 12 }, (_, index) => `F${index + 1}`),
  ...[
    "C-a",
    "C-c",
    "C-z",
    "C-Space",
    "C-]",
    "M-x",
    "M-Enter",
    "C-M-a",
    "C-Up",
    "S-Left",
    "M-Right",
    "C-Delete",
    "S-F5",
    "C-F1",
  ],
].map((key) => [key, key])

it.each(["l", "h"])("sends the classic keys as tmux does, with cursor mode %s", async (mode) => {
  const cwd = scratch()
  const keys = [...classicKeys, ["Backspace", "BSpace"], ["Shift+Tab", "BTab"], ["Escape", "Escape"]]
  const script = `printf '\\033[?1${mode}'; stty raw -echo; printf ready; exec cat -v`
  const tmux = (...args) =>
    execFileSync(peer("tmux"), ["-u", "-S", join(cwd, "socket"), "-f", "/dev/null", ...args], { encoding: "utf8" })
  tmux("new", "-d", "-x", "500", script)
  onTestFinished(() => void tmux("kill-server"))
  await eventually(() => expect(tmux("capture-pane", "-p")).toContain("ready"))
  tmux("send-keys", ...keys.map(([, theirs]) => theirs))

  const session = await (await openYard()).sh(script, { size: { cols: 500, rows: 24 } })
  await session.wait({ until: "input" })
  const { text } = await session.send({ keys: keys.map(([ours]) => ours) })
  expect(text).toContain(mode === "h" ? "^[OA" : "^[[A")
  await eventually(() => expect(tmux("capture-pane", "-p").trimEnd()).toBe(text))
})
