import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core"
import { afterAll, beforeAll, expect, onTestFinished } from "vitest"
import { peer } from "../../../../scripts/peers.js"
import { startServer } from "./server.js"

const quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]

const patienceMs = 60_000

export const prompt = /[$#]$/m

export const phone = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true }

export const eventually = <A>(read: () => A) => expect.poll(read, { timeout: patienceMs })

/** What a person does with the page, and sees on it. */
export const use = (page: Page) => {
  const rows = async () =>
    (await page.locator(".screen:not([hidden]) .xterm-rows > div").allTextContents()).map((row) =>
      row.replaceAll("\u00a0", " ").trimEnd(),
    )
  const screen = async () => (await rows()).join("\n")
  return {
    page,
    rows,
    screen,
    sees: (pattern: RegExp) => eventually(screen).toMatch(pattern),
    enter: async (line: string) => {
      await page.locator(".screen:not([hidden]) textarea:focus").waitFor({ state: "attached" })
      await page.keyboard.type(`${line}\n`)
    },
    tabs: () => page.getByRole("tab").allTextContents(),
    /** Of each tab. */
    states: () => page.locator(".tab").evaluateAll((tabs) => tabs.map((tab) => tab.dataset.state)),
    size: () => page.locator("#size").innerText(),
    button: (name: string) => page.getByRole("button", { name, exact: true }),
    says: (text: string) => page.getByText(text, { exact: true }).waitFor(),
  }
}

/** Gives a way to open pages. Each test fails on a script error, a policy violation or a request to elsewhere. */
export const withChromium = () => {
  let browser: Browser
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: peer("chromium"), args: quiet })
  })
  afterAll(() => browser.close())

  const visit = async (link: string, options: BrowserContextOptions = {}) => {
    const context = await browser.newContext({ viewport: { width: 1100, height: 700 }, ...options })
    context.setDefaultTimeout(patienceMs)
    const problems: Array<string> = []
    context.on("weberror", (error) => problems.push(String(error.error().stack)))
    context.on("console", (line) => /Content Security Policy|Trusted/.test(line.text()) && problems.push(line.text()))
    context.on(
      "request",
      (request) => new URL(request.url()).origin === new URL(link).origin || problems.push(request.url()),
    )
    onTestFinished(async () => {
      await context.close()
      expect(problems).toEqual([])
    })
    const page = await context.newPage()
    await page.goto(link)
    return use(page)
  }

  /** The page on a new server, at its first shell's prompt. */
  const start = async (options?: BrowserContextOptions) => {
    const server = await startServer()
    const person = await visit(server.link, options)
    await person.sees(prompt)
    return { ...server, ...person }
  }
  return { visit, start }
}
