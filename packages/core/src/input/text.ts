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

/** How text must be typed for the program that will get it. */
export interface TextStyle {
  /** It would take a paste of several lines as one broken command. */
  readonly neverPaste?: boolean
  /** A line editor would complete at a tab. */
  readonly protectTabs?: boolean
  readonly pauseBeforeEnter?: boolean
}

/** Ctrl-V, after which a line editor, or a terminal in line mode, takes the next character as it is. */
const verbatim = "\x16"

/** Literal text as a terminal sends it. One line is pasted only for its tabs, so `:wq` and Enter still command vim. */
export const encodeText = (
  text: string,
  { bracketedPaste, alternateScreen }: ScreenModes,
  { neverPaste, protectTabs }: TextStyle,
  prompt: () => string,
): { readonly body: string; readonly enter: string } => {
  const typed = text.replace(/\r?\n/g, "\r")
  const enter = typed.endsWith("\r") ? "\r" : ""
  const body = typed.slice(0, typed.length - enter.length)
  const hasLines = body.includes("\r")
  const isPasted = bracketedPaste && (hasLines ? !neverPaste : protectTabs && body.includes("\t"))
  if (!isPasted) return { body: protectTabs ? body.replaceAll("\t", `${verbatim}\t`) : body, enter }
  // After an indented line, Enter would only open another in Python's REPL. Anywhere else, a blank line is harm.
  const endsIndented = hasLines && /^[ \t]+\S/.test(body.slice(body.lastIndexOf("\r") + 1))
  const closesBlock = endsIndented && !alternateScreen && pythonPrompt.test(prompt())
  return { body: pasteStart + withoutPasteEnds(closesBlock ? typed : body) + pasteEnd, enter }
}
