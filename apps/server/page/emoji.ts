// xterm.js spaces each character to its cells, by its width when drawn alone. But a font draws joined emoji as one,
// which pulls the rest of the row left, and an emoji such as U+26A0 U+FE0F is wider than its one cell.
import { cellsOf } from "@ptyard/core"
import type { Terminal } from "@xterm/xterm"
import { find, withText } from "./elements.js"

const pictograph = String.raw`\p{Extended_Pictographic}[\p{Emoji_Modifier}\ufe0f]?`
const emoji = new RegExp(String.raw`(\p{RI}{2}|[#*\d]\ufe0f\u20e3|${pictograph}(?:\u200d${pictograph})*\u200d?)`, "u")

/** Gives each emoji in a run of characters a box as wide as its cells. */
const box = (run: HTMLElement, cellWidth: number): void => {
  const parts = (run.textContent ?? "").split(emoji)
  if (parts.length === 1) return
  const drawnWidth = cellWidth - Number.parseFloat(run.style.letterSpacing)
  const boxOf = (text: string, index: number): HTMLElement => {
    const cells = [...cellsOf(text)].reduce((sum, [, added]) => sum + added, 0)
    const element = withText("span", text)
    Object.assign(element.style, { width: `${cells * cellWidth}px`, letterSpacing: "0" })
    // With a blank after it, as programs mostly leave, it can keep its size.
    const isCrowded = /^\S/.test(parts.slice(index + 1).join("") || (run.nextSibling?.textContent ?? ""))
    if (cells === 1 && isCrowded && drawnWidth > cellWidth) element.style.fontSize = `${cellWidth / drawnWidth}em`
    return element
  }
  run.replaceChildren(...parts.map((text, index) => (index % 2 === 0 ? text : boxOf(text, index))))
}

/** Not every drawing of a row is an event of xterm.js, so the rows themselves are watched. */
export const keepEmojiInCells = (terminal: Terminal, frame: HTMLElement): void => {
  const [screen, rows] = [find(".xterm-screen", frame), find(".xterm-rows", frame)]
  new MutationObserver(() => {
    const cellWidth = Number.parseFloat(screen.style.width) / terminal.cols
    for (const run of rows.querySelectorAll<HTMLElement>("div > span[style*=letter-spacing]"))
      if (run.childElementCount === 0) box(run, cellWidth)
  }).observe(rows, { childList: true, subtree: true })
}
