import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core"
import { afterAll, beforeAll, expect, onTestFinished } from "vitest"
import { peer } from "../../../../scripts/peers.js"
import { startServer } from "./server.js"

const quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]

const patienceMs = 60_000

export const prompt = /[$#]$/m

export const phone = {
  viewport: { width: 375, height: 667 },
  hasTouch: true,
  isMobile: true,
  permissions: ["clipboard-read", "clipboard-write"],
}

export const expectSoon = <A>(read: () => A) => expect.poll(read, { timeout: patienceMs })

/** Runs in the page. A change of screens empties the rows until the next frame, which nobody gets to see. */
const drawnRows = async () => {
  const rows = () => [...document.querySelectorAll(".screen:not([hidden]) .xterm-rows > div")]
  for (let frames = 0; frames < 2 && !rows().some((row) => row.hasChildNodes()); frames++)
    await new Promise(requestAnimationFrame)
  return rows().map((row) => ({ text: row.textContent.replaceAll("\u00a0", " ").trimEnd(), html: row.innerHTML }))
}

/** What a person does with the page, and sees on it. */
export const use = (page: Page) => {
  const rows = async () => (await page.evaluate(drawnRows)).map(({ text }) => text)
  const screen = async () => (await rows()).join("\n")
  const size = () => page.locator("#size").textContent()
  // The size shows one step before its snapshot is written, and xterm.js may leave that step to a timer of its own.
  const snapshotWritten = () => page.evaluate(() => new Promise((resolve) => setTimeout(resolve)))
  const hasFocus = () => page.locator(".screen:not([hidden]) textarea:focus").waitFor({ state: "attached" })
  return {
    page,
    rows,
    screen,
    /** The rows with their styles and the cursor. */
    looks: () => page.evaluate(drawnRows),
    sees: (pattern: RegExp) => expectSoon(screen).toMatch(pattern),
    hasFocus,
    enter: async (line: string) => {
      await hasFocus()
      // Key by key, a line costs more than most of what is done with it.
      await page.keyboard.insertText(line)
      await page.keyboard.press("Enter")
    },
    cursorIsInSight: () =>
      page.locator(".screen:not([hidden]) .xterm-cursor").evaluate((cursor) => {
        const [own, frame] = [cursor, cursor.closest(".screen")!].map((part) => part.getBoundingClientRect())
        return own.top >= frame.top - 1 && own.bottom <= frame.bottom + 1
      }),
    tabs: () => page.getByRole("tab").allTextContents(),
    /** The state that each tab shows. */
    outcomes: () => page.locator(".tab .outcome").allTextContents(),
    /** Gives a way to ask for every state that a tab has shown from now on, however briefly. */
    everyOutcome: async () => {
      const seen = await page.evaluateHandle(() => {
        const [words, strip] = [new Set<string>(), document.querySelector("#tabs")!]
        const look = () => [...strip.querySelectorAll(".outcome")].map(({ textContent }) => words.add(textContent))
        new MutationObserver(look).observe(strip, { childList: true, subtree: true })
        look()
        return words
      })
      return () => seen.evaluate((words) => [...words].sort())
    },
    /** Each mark in the margin, with what follows the prompt in the row beside it. */
    marks: () =>
      page.locator(".screen:not([hidden])").evaluate((frame) =>
        [...frame.querySelectorAll<HTMLElement>(".marks button")].map((mark) => {
          const row = frame.querySelector(".xterm-rows")!.children[Math.round(mark.offsetTop / mark.offsetHeight)]
          return `${mark.dataset.outcome} ${row.textContent
            .replaceAll("\u00a0", " ")
            .replace(/^.*?[$#] /, "")
            .trim()}`
        }),
      ),
    size,
    /** A new terminal can show its first output before the page's request for a size has been served. */
    isFitted: async () => {
      await expectSoon(size).not.toMatch(/^(80×24)?$/)
      await snapshotWritten()
    },
    /** Changes the window's size, or does something else that changes the terminal's, and waits for that. */
    resize: async (change: { width: number; height: number } | (() => Promise<unknown>)) => {
      const before = await size()
      await (typeof change === "function" ? change() : page.setViewportSize(change))
      await expectSoon(size).not.toBe(before)
      await snapshotWritten()
    },
    wheel: async (pixels: number) => {
      await page.mouse.move(600, 300)
      await page.mouse.wheel(0, pixels)
    },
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

  /** A new window costs a process, more than most tests do. So the first of each test is used again. */
  const spare = new Map<string, Page>()
  const windowFor = async ({ viewport = { width: 1100, height: 700 }, ...device }: BrowserContextOptions) => {
    const kind = JSON.stringify(device)
    const page = spare.get(kind) ?? (await (await browser.newContext({ viewport, ...device })).newPage())
    spare.delete(kind)
    page.context().setDefaultTimeout(patienceMs)
    await page.setViewportSize(viewport!)
    await page.emulateMedia({ colorScheme: "light" })
    const giveBack = async () => {
      if (page.isClosed() || spare.has(kind) || page.context().pages().length > 1) return page.context().close()
      await page.evaluate(() => sessionStorage.clear())
      await page.mouse.move(0, 0)
      await page.goto("about:blank")
      spare.set(kind, page)
    }
    return { page, giveBack }
  }

  /** A window that runs a script before each load keeps that, so its test must give options that no other does. */
  const visit = async (link: string, options: BrowserContextOptions = {}, beforeLoad?: () => void) => {
    const { page, giveBack } = await windowFor(options)
    if (beforeLoad !== undefined) await page.addInitScript(beforeLoad)
    const problems: Array<string> = []
    page.on("pageerror", (error) => problems.push(String(error.stack)))
    page.on("console", (line) => /Content Security Policy|Trusted/.test(line.text()) && problems.push(line.text()))
    page.on(
      "request",
      (request) => new URL(request.url()).origin === new URL(link).origin || problems.push(request.url()),
    )
    onTestFinished(async () => {
      for (const event of ["pageerror", "console", "request"]) page.removeAllListeners(event)
      await giveBack()
      expect(problems).toEqual([])
    })
    await page.goto(link)
    return use(page)
  }

  /** The page on a new server, at its first shell's prompt. */
  const start = async (options?: BrowserContextOptions) => {
    const server = await startServer()
    const person = await visit(server.link, options)
    await person.isFitted()
    await person.sees(prompt)
    return { ...server, ...person }
  }
  return { visit, start }
}
