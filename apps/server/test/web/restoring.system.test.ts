import { readFileSync, writeFileSync } from "node:fs"
import { writeFile } from "node:fs/promises"
import { join } from "node:path"
import { ptyCreate, ptyList } from "@ptyard/server/client"
import { expect, it, vi } from "vitest"
import { statOf } from "../../../../packages/posix/src/processes/procfs.js"
import { peer } from "../../../../scripts/peers.js"
import { isLong } from "../../../../test/long.js"
import { expectSoon, prompt, withChromium } from "./browser.js"
import { startProxy } from "./proxy.js"
import { script, startServer } from "./server.js"

const { visit, start } = withChromium()

type Person = Awaited<ReturnType<typeof visit>>

const [small, large] = [
  { width: 900, height: 400 },
  { width: 1200, height: 800 },
]

const numbered = (first: number, count: number) => Array.from({ length: count }, (_, index) => `line ${first + index}`)

/** All the rows but the last, which is the program's own, are the file's lines from this one on. */
const showsFrom = async ({ rows, size }: Person, first: number) => {
  const count = Number((await size()).split("×")[1]) - 1
  await expectSoon(async () => (await rows()).slice(0, -1)).toEqual(numbered(first, count))
}

/** Each has a key, and knows what it must show once that has been pressed so many times. */
const programs = {
  // It deletes the line under the cursor. The arrow comes as it does only in application mode.
  vim: {
    command: `${peer("vim")} -u NONE -N -n -c 'nnoremap <Left> dd' lines.txt`,
    key: "ArrowLeft",
    shows: (person: Person, presses: number) => showsFrom(person, 1 + presses),
    redraw: "Control+l",
    quit: ":q!",
  },
  less: {
    command: `${peer("less")} lines.txt`,
    key: "ArrowDown",
    shows: (person: Person, presses: number) => showsFrom(person, 1 + presses),
    redraw: "r",
    quit: "q",
  },
  // The wide line is above the one being edited, which bash itself misplaces when a resize changes its rows.
  "a shell": {
    command: `PS1='${"wide ".repeat(20)}\\n$ '; clear`,
    key: "x",
    shows: ({ rows }: Person, presses: number) =>
      expectSoon(async () => (await rows()).join("").replaceAll(" ", "")).toBe(
        `${"wide".repeat(20)}$${"x".repeat(presses)}`,
      ),
    redraw: "Control+l",
    quit: "",
  },
}

const mishapNames = ["resize", "flood", "cut", "reload"]

/** Each of the 24 orders of the four is somewhere in this run. */
const everyOrder = "012301203120132010231021302103210"

/** vim meets all four and the others two, or in the long run each meets every order. */
const cases = Object.keys(programs).map((name, index) => {
  const order = isLong ? everyOrder : ["0123", "30", "03"][index]
  return [name as keyof typeof programs, [...order].map((digit) => mishapNames[Number(digit)])] as const
})

it.each(cases)(
  "%s looks and acts the same after each of %j",
  async (name, order) => {
    const { command, key, shows, redraw, quit } = programs[name]
    const { project, direct } = await startServer()
    writeFileSync(join(project, "lines.txt"), numbered(1, 500).join("\n"))
    const proxy = await startProxy(`${direct.url}/#token=${direct.token}`)
    const person = await visit(proxy.link, { viewport: small })
    const { page, enter, sees, says, size, screen, looks } = person
    await person.isFitted()
    await sees(prompt)
    await enter(command)
    await shows(person, 0)

    const mishaps: Record<string, () => Promise<unknown>> = {
      resize: async () => {
        // A program that has drawn its screen, and is not yet asleep in its read, may put a resize off until the next key.
        const { foreground } = statOf((await ptyList(direct))[0].pid)
        await expectSoon(() => statOf(foreground).state).toBe("S")
        const before = await size()
        await page.setViewportSize(page.viewportSize()!.width === small.width ? large : small)
        await expectSoon(size).not.toBe(before)
      },
      reload: async () => {
        // vim hides the cursor until it has finished drawing.
        await expectSoon(person.cursorIsInSight).toBe(true)
        const before = await looks()
        await page.reload()
        await expectSoon(looks).toEqual(before)
      },
      // It pushes the sequences that set the program's modes out of what the server keeps.
      flood: async () => {
        const [{ pid }] = await ptyList(direct)
        await writeFile(`/proc/${pid}/fd/1`, `${`${"flood ".repeat(11)}\n`.repeat(35_000)}over`)
        await sees(/over/)
        await page.keyboard.press(redraw)
      },
    }
    for (const [presses, mishap] of order.entries()) {
      if (mishap === "cut") proxy.stop()
      else {
        await mishaps[mishap]()
        await shows(person, presses)
      }
      await page.keyboard.press(key)
      if (mishap === "cut") {
        await says("The server cannot be reached.")
        expect(await person.outcomes()).toEqual(["unknown"])
        await expectSoon(person.cursorIsInSight).toBe(true)
        proxy.resume()
        await says("Connected")
      }
      await shows(person, presses + 1)
    }
    await enter(quit)
    // vim reads all the keys that wait, and takes them with it.
    await sees(prompt)
    await enter("echo back-$((6*7))")
    await sees(/^back-42$/m)
    expect(await screen()).not.toMatch(/line \d/)
  },
  30_000 * cases[0][1].length,
)

it("keeps a long line through a narrowing and a reload, shows nothing half drawn, and marks only a real gap", async () => {
  const { page, enter, sees, says, size, looks, rows } = await start()
  await enter("seq -f %70.0f 12000; printf '\\e[31m%0100d\\e[m\\n' 7")
  await sees(/^0+7$/m)
  const wide = await size()
  const strays = await page.evaluateHandle(() => {
    const frames: Array<string> = []
    const look = () => {
      const { textContent } = document.querySelector(".xterm-rows")!
      if (/\d/.test(textContent) && !textContent.includes("12000")) frames.push(textContent.trim().slice(0, 5))
      requestAnimationFrame(look)
    }
    look()
    return frames
  })
  await page.setViewportSize({ width: 900, height: 700 })
  await expectSoon(size).not.toBe(wide)
  await sees(/ 12000\n0+\n0+7$/m)
  await sees(prompt)
  const before = await looks()
  expect(await strays.jsonValue(), "frames that showed the scrollback going by").toEqual([])
  await page.reload()
  await expectSoon(looks).toEqual(before)
  expect((await rows()).join("")).toContain(`12000${"0".repeat(99)}7`)
  await page.keyboard.press("Control+Shift+F")
  await page.keyboard.insertText("no longer kept")
  await says("1 of 1")
  await sees(/^\[Some earlier output is no longer kept\]\n +\d+\n/)

  await page.keyboard.press("Escape")
  await enter("clear; echo clean-$((1))")
  await sees(/^clean-1/)
  await page.reload()
  await sees(/^clean-1/)
  await page.keyboard.press("Control+Shift+F")
  await page.keyboard.insertText("11999")
  await says("No match")
})

it("gives fish 4 its prompt, though it asks before the page is there", async () => {
  const { link, direct } = await startServer()
  vi.stubEnv("SHELL", peer("fish4"))
  const { page, sees, enter, screen } = await visit(link)
  await sees(/project.*[>#]$/m)
  await page.reload()
  await enter("echo up-(math 6 x 7)")
  await sees(/^up-42$/m)
  expect([await screen(), (await ptyList(direct))[0].command]).toEqual([
    expect.not.stringMatching(/warning/i),
    peer("fish4"),
  ])
})

it.each([{}, undefined])("answers a query once with two windows open, where screen is %j", async (screen) => {
  const { link, direct, project } = await startServer()
  const program = "stty raw -echo; echo ready; head -c 1 > /dev/null; printf '\\e[5nasked'; cat > typed"
  await ptyCreate(direct, { ...script(program), screen })
  const windows = [await visit(link), await visit(link)]
  for (const { sees } of windows) await sees(/ready/)
  await windows[0].page.keyboard.type("x")
  for (const { sees, page } of windows) {
    await sees(/asked/)
    await page.keyboard.type(".")
  }
  await windows[0].page.reload()
  await windows[0].enter("")
  await expectSoon(() => readFileSync(join(project, "typed"), "utf8")).toBe("\x1b[0n..\r")
})
