// A finger cannot select in xterm.js. It can in plain text, with the phone's own handles and menu.
import type { Terminal } from "@xterm/xterm"
import { copy } from "./clipboard.js"
import { find } from "./elements.js"
import { Lines } from "./Lines.js"

const dialog = find<HTMLDialogElement>("#plain")

/** Shows all that a terminal holds, as text to select and copy. */
export const showPlainText = (terminal: Terminal): void => {
  const [lines, element] = [new Lines(terminal), find("#plain-text")]
  const text = Array.from({ length: lines.count }, (_, line) => lines.text(line).trimEnd())
    .join("\n")
    .trimEnd()
  element.textContent = text
  find("#plain-copy").onclick = () => copy(text) && dialog.close()
  find("#plain-close").onclick = () => dialog.close()
  dialog.onclose = () => element.replaceChildren()
  dialog.showModal()
  const { viewportY, baseY } = terminal.buffer.active
  element.scrollTop = element.scrollHeight * (viewportY === baseY ? 1 : lines.at(viewportY) / lines.count)
}
