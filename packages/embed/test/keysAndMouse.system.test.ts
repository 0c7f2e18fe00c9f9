import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { peer } from "../../../scripts/peers.js"
import { openYard, scratch } from "./rig.js"

const start = async (name, args: Array<string>, shown: string) => {
  const home = scratch()
  writeFileSync(join(home, "words"), Array.from({ length: 99 }, (_, n) => `line${n + 1} alpha${n + 1} end\n`).join(""))
  const yard = await openYard({ outsideProject: "allow" })
  const env = { HOME: home, LANG: "C.UTF-8", FZF_DEFAULT_COMMAND: "cat words" }
  const session = await yard.spawn({ command: peer(name), args, cwd: home, env, size: { cols: 120, rows: 12 } })
  const shows = (pattern: string) => session.expect({ screen: { pattern } })
  await shows(shown)
  await session.wait({ until: "input" })
  return { session, shows }
}

it.each(["vim", "nvim"])("clicks, drags and scrolls in %s, which tells Ctrl+I from Tab", async (editor) => {
  const setUp =
    "set mouse=a ruler scrolloff=0 mousetime=9000 | nnoremap <C-I> :echo 'an i'<CR>| nnoremap <Tab> :echo 'a tab'<CR>"
  const { session, shows } = await start(editor, ["--clean", "-n", "-c", setUp, "words"], "line9 ")
  await session.type({ click: "alpha3" })
  await shows(" 3,7 ")
  await session.type({ mouse: [{ drag: "line5", to: { row: 4, column: 7 } }], keys: ["U"] })
  await shows("^LINE5 ALpha5 end")
  await session.type({ mouse: [{ doubleClick: { row: 6, column: 8 } }], keys: ["U"] })
  await shows("^line7 ALPHA7 end")
  await session.type({ scroll: 5 })
  await shows("^line25 ")

  // nvim turns kitty's keys on only once its query has been answered.
  await expect.poll(async () => (await session.read()).text, { timeout: 30_000 }).toMatch(/\x1b\[>(\d+u|4;2m)/)
  await session.type({ keys: ["Ctrl+I"] })
  await shows("^an i")
  await session.type({ keys: ["Tab"] })
  await shows("^a tab")
  await session.type({ keys: ["A", "Shift+1", "Space", "x", "Ctrl+W", "Escape", "x"] })
  await shows(" end!$")
})

it("scrolls and picks an entry of fzf with the mouse", async () => {
  const { session, shows } = await start("fzf", ["--reverse"], "99/99")
  await session.type({ mouse: [{ scroll: 3, at: "line2 " }] })
  await shows("^\\S line4 ")
  await session.type({ mouse: [{ doubleClick: "alpha7 " }] })
  expect((await session.wait()).text.trim()).toBe("line7 alpha7 end")
})

it("gives fish 4 the keys that only kitty's protocol can tell apart", async () => {
  const binds =
    "bind ctrl-i 'commandline -i :i'; bind shift-enter 'commandline -i :enter'; function fish_prompt; echo 'fish> '; end"
  const { session, shows } = await start("fish4", ["--no-config", "-C", binds], "^fish>")
  await session.type({ text: "echo ", keys: ["Ctrl+I", "Shift+Enter", "Shift+1"] })
  await shows("^fish> echo :i:enter!")
  expect((await session.send({ keys: ["Ctrl+C"] })).reason).toBe("input")
  expect((await session.send({ text: "math 6 x 7", keys: ["Enter"] })).text).toMatch(/^42$/m)
})

it("scrolls less, which takes no mouse, by arrows", async () => {
  const { session, shows } = await start("less", ["words"], "line9 ")
  await expect(session.type({ click: "alpha3" })).rejects.toThrow("has not asked for mouse input")
  await session.type({ scroll: 4 })
  await shows("^line15 ")
})
