import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { presets, Sessions } from "@ptyard/core"
import { LocalDriver } from "@ptyard/embed"
import { watchInBrowser } from "@ptyard/server"
import { ptyCreate, ptyList, ptyUpdate } from "@ptyard/server/client"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { expect, it } from "vitest"
import { peer } from "../../../../scripts/peers.js"
import { expectSoon, prompt, withChromium } from "./browser.js"
import { sandbox, script, startServer } from "./server.js"

const { visit, start } = withChromium()

it("signs in from the link, and runs a command in colour, with the library's widths and the page's background", async () => {
  const { page, enter, sees, says } = await start()
  expect(page.url()).not.toContain("token")
  await says("Connected")
  await enter("printf '\\e[38;2;255;100;0m%s\\e[0m\\n' warm$((6*7))")
  await sees(/^warm42$/m)
  await expectSoon(() => page.getByText("warm42").evaluate((cell) => getComputedStyle(cell).color)).toMatch(
    /^rgb\(2\d\d, \d+, 0\)$/,
  )
  // A joined emoji takes four cells by code point, so the bar lands on the x.
  await enter("printf '\\u6f22\\U0001f469\\u200d\\U0001f4bbe\\u0301xy\\e[8G|\\n'")
  await sees(/e\u0301\|y$/m)
  await enter("printf '\\e]11;?\\a'; read -rsd '\\' said; echo \"${said:5:18}\"")
  await sees(/rgb:ffff\/ffff\/ffff$/m)
})

it("edits a file in vim", async () => {
  const { page, enter, sees, project } = await start()
  await enter(`${peer("vim")} -u NONE -N notes.txt; echo left-$?`)
  await sees(/^~\n~/m)
  await page.keyboard.type("ihello wrld")
  await page.keyboard.press("ArrowLeft")
  await page.keyboard.press("ArrowLeft")
  await page.keyboard.press("ArrowLeft")
  await page.keyboard.type("o")
  await page.keyboard.press("Escape")
  await enter(":wq")
  await sees(/left-0/)
  expect(readFileSync(join(project, "notes.txt"), "utf8")).toBe("hello world\n")
})

it("gives the program the window's size", async () => {
  const { page, enter, sees, size } = await start()
  await enter("while sleep 0.05; do printf '\\r%s  ' \"$(stty size)\"; done")
  for (const [width, height] of [
    [1300, 800],
    [800, 400],
  ] as const) {
    const before = await size()
    await page.setViewportSize({ width, height })
    await expectSoon(size).not.toBe(before)
    await sees(new RegExp(`^${(await size()).split("×").reverse().join(" ")}$`, "m"))
  }
})

it("gives the size to the window that is typed in", async () => {
  const { page, link, direct, enter, sees, size, tabs } = await start()
  const large = await size()
  const small = await visit(link, { viewport: { width: 900, height: 500 } })
  await small.sees(prompt)
  await expectSoon(size).not.toBe(large)
  await small.page.close()
  // The page compares its size with that in its list, which may be behind the screen. A new title shows that it is not.
  await ptyUpdate(direct, (await ptyList(direct))[0].id, { title: "shrunk" })
  await expectSoon(tabs).toEqual(["shrunk"])
  await page.keyboard.type(" ")
  await expectSoon(size).toBe(large)
  await enter("stty size")
  await sees(new RegExp(`^${large.split("×").reverse().join(" ")}$`, "m"))
})

it.each(["a reload", "a lost connection"])(
  "loses and repeats nothing at %s in the middle of output",
  async (mishap) => {
    const { link, direct, network, project } = await startServer()
    const count =
      'for i in $(seq 900); do printf "%s " $i; [ $i = 300 ] && until [ -e go ]; do sleep 0.02; done; sleep 0.002; done'
    await ptyCreate(direct, script(`read -s; ${count}; touch done; echo end; cat`))
    const { page, enter, sees, says, screen } = await visit(link, { viewport: { width: 1300, height: 900 } })
    await says("Connected")
    await enter("")
    await sees(/\b100\b/)
    writeFileSync(join(project, "go"), "")
    if (mishap === "a reload") await page.reload()
    else {
      network.cut()
      await says("Reconnecting…")
      await expectSoon(() => existsSync(join(project, "done"))).toBe(true)
      network.down = false
    }
    await sees(/e\n?n\n?d/)
    await says("Connected")
    expect((await screen()).replace(/\s/g, "")).toBe(
      `${Array.from({ length: 900 }, (_, index) => index + 1).join("")}end`,
    )
  },
)

it("finds, copies the match from the search field, pastes, and refuses a paste that is too large", async () => {
  const { page, enter, sees, says } = await start({ permissions: ["clipboard-read", "clipboard-write"] })
  await enter("echo nee''dle; seq 200; echo nee''dle")
  await sees(/200\nneedle/)
  await page.keyboard.press("Control+Shift+F")
  await page.keyboard.type("needle")
  await says("2 of 2")
  await page.keyboard.press("Enter")
  await says("1 of 2")
  await sees(/needle\n1\n/)
  await page.keyboard.press("Control+Shift+C")
  await page.keyboard.press("Escape")
  await page.keyboard.type("echo pasted-")
  await page.keyboard.press("Control+Shift+V")
  await enter("")
  await sees(/^pasted-needle$/m)
  await page.evaluate(() => navigator.clipboard.writeText("x".repeat(200_000)))
  await page.keyboard.press("Control+Shift+V")
  await page.getByText("The limit is 128 KiB").waitFor()
})

it("opens a link in a new window", async () => {
  const { page, enter, sees, remote } = await start()
  await enter(`clear; echo ${remote.url}/icon.svg`)
  await sees(/^http/)
  const opened = page.context().waitForEvent("page")
  await page.locator(".xterm-screen").hover({ position: { x: 40, y: 8 } })
  await page.locator(".xterm-cursor-pointer").click({ position: { x: 40, y: 8 } })
  await (await opened).waitForURL(`${remote.url}/icon.svg`)
})

it("stays in hand during an endless flood", async () => {
  const { page, enter, screen, sees } = await start()
  await enter("seq -f %80.0f 1000000000")
  // That is twice what the page lets wait, and takes a minute on a crowded machine.
  await expect.poll(screen, { timeout: 240_000 }).toMatch(/^ +([3-9]\d{4}|\d{6,})$/m)
  await page.keyboard.press("Control+C")
  await enter("echo calm-$((6*7))")
  await sees(/calm-42/)
})

const watchAgent = async () => {
  const { home, within } = sandbox()
  const registry = await within(Layer.build(Layer.provide(Sessions.layer(presets.agent), LocalDriver.layer())))
  const owner = await within(Effect.provide(Sessions.forOwner("agent"), registry))
  const { link } = await within(watchInBrowser(owner, { dir: home }))
  return { within, owner, ...(await visit(link)) }
}

it("shows each session that an agent starts under one name, and each restart of an ended one", async () => {
  const { within, owner, page, says, sees, tabs } = await watchAgent()
  const start = (text: string) => within(owner.spawn({ ...script(text), name: "job", replaceFinished: true }))
  const first = await start("echo first; read")
  await sees(/first/)
  await within(first.remove)
  await start("echo second; exit 2")
  await says("Exited with code 2")
  await sees(/second/)
  expect(await tabs()).toHaveLength(1)

  await page.locator("#ended-close").click()
  await expectSoon(tabs).toEqual([])
  const third = await start("echo third; exit 3")
  await says("Exited with code 3")
  await within(third.restart(script("echo fourth; read")))
  await sees(/fourth/)
  expect(await tabs()).toHaveLength(1)
})

it("lets a person type into an agent's terminal, whose queries only the agent's screen answers", async () => {
  const { within, owner, page, says, sees, enter, button } = await watchAgent()
  await says("They appear here as soon as they start.")
  expect(await button("New terminal").count()).toBe(0)

  const program =
    "stty -echo; printf Password:; read -rs secret; printf '\\e[5nasked'; read -r line; echo \" ${#secret} ${#line}\""
  const session = await within(owner.spawn(script(program)))
  await sees(/Password:/)
  expect(await page.locator("#size").textContent()).toBe("120×40")
  await enter("hunter2")
  await sees(/asked/)
  await expectSoon(async () => (await within(session.info)).size.cols).not.toBe(120)
  await enter("")
  await says("Exited with code 0")
  expect((await within(session.wait())).text).toBe("Password:asked 7 4")
})
