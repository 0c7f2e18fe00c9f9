import { execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { createInterface } from "node:readline"
import { expect, it, onTestFinished } from "vitest"
import { expectSoon, withChromium } from "../../../apps/server/test/web/browser.js"
import { root } from "../../../scripts/workspace.js"
import { bundled } from "../../../test/bundled.js"
import { follow } from "../../posix/test/processes.js"

const { visit } = withChromium()

it("runs an app for node-pty, ws and xterm.js in Chromium, and ends its jobs when the page closes", async () => {
  const env = { ...process.env, SHELL: "/bin/sh", PS1: "ready> " }
  const app = spawn(process.execPath, [bundled("examples/node-pty-app.ts")], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  })
  onTestFinished(() => void app.kill())
  const [link] = await once(createInterface(app.stdout), "line")
  const { page } = await visit(link)
  const screen = () => page.locator(".xterm-rows").innerText()
  await expectSoon(screen).toContain("ready>")
  await page.keyboard.type("nohup sleep 600 >/dev/null 2>&1 & echo $(stty size) é job=$!.\n")
  await expectSoon(screen).toMatch(/30\s100\sé\sjob=\d+\./)
  const processes = follow({ job: Number(/job=(\d+)/.exec(await screen())[1]) })
  expect(processes.alive()).toEqual(["job"])
  await page.close()
  await processes.dwindleTo([])
})

it("is built as one file that imports only Node's own modules, and can be required", () => {
  const built = readFileSync(join(root, "dist/lib/node-pty/index.js"), "utf8")
  expect(built.match(/ from "(?!node:)[^"]*"|node_modules\//g)).toBeNull()
  const program = 'require("ptyard/node-pty").spawn("echo", ["hi"]).pipe(process.stdout)'
  expect(execFileSync(process.execPath, ["-e", program], { cwd: root, encoding: "utf8" })).toBe("hi\r\n")
})
