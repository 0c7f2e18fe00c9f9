// The script of a player and of a trace. A player is a trace with one program and no steps.
import type { Frame, Show } from "../src/film/Show.js"
import { element } from "./elements.js"
import { ScreenView } from "./ScreenView.js"
import { StepList } from "./StepList.js"
import { Transport } from "./Transport.js"

const { title, reels, test }: Show = JSON.parse(document.getElementById("show")?.textContent ?? "")
const steps = test?.steps ?? []
const ends = [...reels.map(({ frames }) => frames.at(-1)?.at ?? 0), ...steps.map(({ end }) => end)]

let reelShown = 0
const screen = new ScreenView()

const tabs = reels.map((reel, index) => {
  const tab = element("button", "", reels.length > 1 && element("b", "", String(index + 1)), reel.title || "Terminal")
  tab.addEventListener("click", () => draw(index, transport.at))
  return tab
})

const draw = (index: number, at: number, exact?: Frame): void => {
  const reel = reels[index]
  if (reel === undefined) return
  reelShown = index
  for (const [one, tab] of tabs.entries()) tab.ariaPressed = String(one === index)
  screen.show(reel, exact ?? reel.frames.findLast((frame) => frame.at <= at))
}

const transport = new Transport(Math.ceil(Math.max(0, ...ends)), (at) => {
  const current = steps.findLastIndex(({ start }) => start <= at)
  const reel = current === list.chosen ? undefined : steps[current]?.reel
  list.mark(current)
  draw(reel ?? reelShown, at)
})

const choose = (index: number): void => {
  const step = steps[index]
  if (step === undefined) return
  transport.pause()
  transport.set(step.end < transport.length - 1 ? step.end : transport.length)
  list.mark(index)
  draw(step.reel ?? reelShown, step.end, step.frame)
}

const list = new StepList(steps, reels.length > 1, choose)

for (const { start, end, state } of steps) {
  const mark = element("span", `mark ${state}`)
  mark.style.left = `${(100 * start) / transport.length}%`
  mark.style.width = `${(100 * (end - start)) / transport.length}%`
  transport.track.prepend(mark)
}

document.addEventListener("keydown", (event) => {
  const move = { ArrowUp: -1, ArrowDown: 1 }[event.key]
  if (move !== undefined && test !== undefined) choose(list.chosen + move)
  else if (event.key === " " && !(event.target instanceof HTMLButtonElement)) transport.toggle()
  else return
  event.preventDefault()
})

const terminal = element("section", "terminal", element("div", "tabs", ...tabs), screen.element, transport.element)
document.title = title || "Terminal"

if (test === undefined) {
  document.body.append(element("main", "player", terminal))
  draw(0, transport.length)
  transport.set(transport.length)
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) transport.toggle()
} else {
  const heading = [element("span", "badge", "Failed"), element("h1", "", title), element("span", "file", test.file)]
  const stage = element("main", "", element("pre", "error", test.error), reels.length > 0 && terminal, list.details)
  document.body.append(element("div", "trace", element("header", "", ...heading), list.element, stage))
  choose(steps.length - 1)
}
