import type { ScreenModes } from "../screen/ScreenView.js"

export const pasteStart = "\x1b[200~"
export const pasteEnd = "\x1b[201~"

const pythonPrompt = /^(?:>>>|\.\.\.) /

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
export const encodeText = (
  text: string,
  { bracketedPaste, alternateScreen }: ScreenModes,
  prompt: () => string,
): string => {
  const typed = text.replace(/\r?\n/g, "\r")
  const enter = typed.endsWith("\r") ? "\r" : ""
  const body = typed.slice(0, typed.length - enter.length)
  if (!bracketedPaste || !body.includes("\r")) return typed
  // After an indented line, Enter would only open another in Python's REPL. Anywhere else, a blank line is harm.
  const endsIndented = /^[ \t]+\S/.test(body.slice(body.lastIndexOf("\r") + 1))
  const closesBlock = endsIndented && !alternateScreen && pythonPrompt.test(prompt())
  return pasteStart + withoutPasteEnds(closesBlock ? typed : body) + pasteEnd + enter
}
