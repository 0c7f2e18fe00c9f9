import type { ScreenModes } from "../screen/ScreenView.js"

const pasteStart = "\x1b[200~"
const pasteEnd = "\x1b[201~"

/** Takes out each end marker, and any that taking one out would form. */
const withoutPasteEnds = (text: string): string => {
  const kept: Array<string> = []
  for (const character of text) {
    kept.push(character)
    if (character !== "~") continue
    const marker = [pasteEnd, "\x9b201~"].find((end) => kept.slice(-end.length).join("") === end)
    kept.length -= marker?.length ?? 0
  }
  return kept.join("")
}

/** Literal text as a terminal sends it. Only several lines are pasted, so that `:wq` and Enter still command vim. */
export const encodeText = (text: string, { bracketedPaste, alternateScreen }: ScreenModes): string => {
  const typed = text.replace(/\r?\n/g, "\r")
  const enter = typed.endsWith("\r") ? "\r" : ""
  const body = typed.slice(0, typed.length - enter.length)
  if (!bracketedPaste || !body.includes("\r")) return typed
  // After an indented line, Enter would only open another in Python's REPL. An editor must not gain a line, though.
  const closesBlock = !alternateScreen && /^[ \t]+\S/.test(body.slice(body.lastIndexOf("\r") + 1))
  return pasteStart + withoutPasteEnds(closesBlock ? typed : body) + pasteEnd + enter
}

/** The lines of some input that Enter ends, as their echo will show them: without pasting marks or editing keys. */
export const linesTyped = (input: string): Array<string> =>
  input
    .replaceAll(pasteStart, "")
    .replaceAll(pasteEnd, "")
    .split(/[\r\n]/)
    .slice(0, -1)
    .map((line) => line.split(/\x1b(?:\[[\d;]*|O)?.?|[\x00-\x08\x0a-\x1f\x7f]/s).at(-1) ?? "")
