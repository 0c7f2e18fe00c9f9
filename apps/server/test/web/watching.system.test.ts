// `ptyard web --shared`, with the real commands and daemon. One of each serves the whole file.
import { once } from "node:events"
import { createInterface } from "node:readline"
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest"
import { userOfFile } from "../../../cli/test/named/rig.js"
import { expectSoon, prompt, withChromium } from "./browser.js"

const { visit } = withChromium()
const { run, begin, listed, status } = userOfFile()

let link: string
let web: ReturnType<typeof begin>
beforeAll(async () => {
  web = begin(["web", "--shared"])
  for await (const line of createInterface(web.stdout)) {
    link = /^open (.*)/.exec(line)?.[1]
    if (link) break
  }
})
afterAll(async () => {
  web.kill()
  await once(web, "exit")
})

/** Starts named terminals for one test: a shell, or a script of bash's. */
const named = async (scripts: Record<string, string>) => {
  onTestFinished(async () => void (await run("kill", ...Object.keys(scripts))))
  for (const [name, script] of Object.entries(scripts))
    await run("start", name, "--timeout", "0", ...(script ? ["--", "bash", "-c", script] : []))
}

/** Headless Chromium shows no notification and hides no page, so both are stood in for. */
const standIns = () => {
  const notices = []
  class Notice {
    static permission = "granted"
    static requestPermission = async () => "granted"
    isOpen = true
    text: string
    constructor(title: string, { body }: NotificationOptions) {
      this.text = `${title}: ${body}`
      notices.push(this)
    }
    close() {
      this.isOpen = false
    }
  }
  Object.assign(window, { Notification: Notice, notices })
  Object.defineProperty(document, "hidden", { get: () => sessionStorage.getItem("hidden") !== null })
}

it("shows each terminal's name, state and ports, counts those that ask, and notifies from a hidden page", async () => {
  const server = `require("net").createServer().listen(0, "127.0.0.1", function () { console.log(this.address().port) })`
  await named({
    api: "",
    web: `exec ${process.execPath} -e '${server}'`,
    db: "read -sp 'Password: '; echo; sleep 600",
    job: "exit 4",
  })
  const { page, tabs, outcomes, button, enter, sees } = await visit(link, { reducedMotion: "reduce" }, standIns)
  await expectSoon(outcomes).toEqual(["prompt", "working", "password", "failed 4"])
  expect([await tabs(), await page.title()]).toEqual([["api", "web", "db", "job"], expect.stringMatching(/^\(1\) api/)])
  // The server is "working" before it listens, too.
  await page.getByRole("link", { name: /^:\d+$/ }).waitFor()
  const [port] = (await listed())[1].ports
  expect(await page.getByRole("link", { name: `:${port}` }).getAttribute("href")).toBe(`http://localhost:${port}/`)

  await page.getByRole("tab", { name: "api" }).dblclick()
  await page.keyboard.type("backend\n")
  await button("Notify me when a terminal asks").click()
  await button("1 asking").click()
  await sees(/^Password:/)
  await enter("hunter2")
  await expectSoon(() => page.title()).toMatch(/^db/)

  await page.evaluate(() => sessionStorage.setItem("hidden", ""))
  await page.reload()
  await expectSoon(tabs).toEqual(["backend", "web", "db", "job"])
  expect((await listed())[0]).toMatchObject({ name: "api", title: "/bin/bash" })
  const notices = () => page.evaluate("notices.map(({ text, isOpen }) => [text, isOpen])")
  await run("send", "api", "read -p 'Deploy? [y/N] '; false")
  await expectSoon(notices).toEqual([["backend: Asking a question", true]])
  expect(await page.title()).toMatch(/^\(1\) /)
  await run("send", "api", "y")
  await expectSoon(outcomes).toEqual(["failed 1", "working", "working", "failed 4"])
  expect(await notices()).toEqual([["backend: Asking a question", false]])
})

it("shows a terminal that is killed as ended, whether by the command or from another window", async () => {
  await named({ dev: "echo up; sleep 600", shell: "" })
  const [one, other] = [await visit(link), await visit(link)]
  for (const { outcomes } of [one, other]) await expectSoon(outcomes).toEqual(["working", "prompt"])
  await one.sees(/^up$/m)
  const shown = await one.everyOutcome()
  await run("kill", "dev")
  await one.says("Ended")
  await one.sees(/^up$/m)
  await other.page.getByRole("tab", { name: "shell" }).click()
  await other.button("Close shell").click()
  await other.button("End and close").click()
  await expectSoon(one.outcomes).toEqual(["ended", "ended"])
  expect(await shown()).toEqual(["ended", "prompt", "working"])
})

it("keeps the cursor's row in view in a short window, and scrolls a tab that was hidden at load", async () => {
  await named({ tall: "read; seq 60; read -sp 'Password: '", later: "seq 100; read" })
  const { page, sees, cursorIsInSight, size, wheel } = await visit(link, { viewport: { width: 1100, height: 650 } })
  await expectSoon(size).toBe("120×40")
  await run("send", "tall", "go")
  for (const isReloaded of [false, true]) {
    if (isReloaded) await page.reload()
    await sees(/^Password:/m)
    await expectSoon(cursorIsInSight).toBe(true)
  }
  expect(await size()).toBe("120×40")
  await page.getByRole("tab", { name: "later" }).click()
  await sees(/^62\n/)
  await wheel(-200)
  await sees(/^[45]\d\n/)
})

it("says that the daemon was killed or stopped, and starts no other", async () => {
  await named({ dev: "" })
  const { page, sees, outcomes, enter, says } = await visit(link)
  await sees(prompt)
  await expectSoon(outcomes).toEqual(["prompt"])
  const shown = await page.evaluateHandle(() => {
    const said = new Set<string>()
    const bar = document.querySelector("#outage-what")
    new MutationObserver(() => said.add(bar.textContent)).observe(bar, { childList: true })
    return said
  })
  // This file's own daemon, in its own directory.
  process.kill((await status()).pid, "SIGKILL")
  await page.getByText("The daemon has ended, and its terminals were lost.").waitFor()
  expect([await outcomes(), (await status()).isRunning]).toEqual([["lost"], false])
  expect((await run("list")).stdout).toMatch(/^dev +lost/)
  await says("Connected")
  expect(await outcomes()).toEqual(["lost"])

  await run("restart", "dev")
  await expectSoon(outcomes).toEqual(["prompt"])
  await enter("echo back-$((6*7))")
  await sees(/^back-42$/m)
  await run("daemon", "stop", "--force")
  await page.getByText("The daemon has stopped.").waitFor()
  await page.waitForResponse((response) => response.status() === 503)
  expect([await outcomes(), (await status()).isRunning]).toEqual([["ended"], false])
  expect(await shown.evaluate((said) => [...said].sort())).toEqual(["", "The terminals cannot be reached."])
})
