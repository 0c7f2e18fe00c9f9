import { encodeUtf8 } from "../runtime.js"
import { inPieces } from "../utf16.js"
import { shellQuote } from "./quote.js"

/** busybox's line editor drops what follows this many bytes of a line. */
const busyboxLineBytes = 1_022

/** A line of this many UTF-16 units is short enough for busybox, even at three bytes for each. */
const longestLine = 300

/** At a prompt, these would be history expansion, a second command, a key, a line that goes on, or in zsh no comment. */
const isSpecialAtPrompt = /[!\n\t]|^\^|\\$|(?:^|\s)#/

const bashEscapes: Readonly<Record<string, string>> = {
  "\\": "\\\\",
  "\n": "\\n",
  "\t": "\\t",
  "'": "\\x27",
  "!": "\\x21",
}

const forBash = (text: string): string =>
  isSpecialAtPrompt.test(text) ? `eval $'${text.replace(/[\\\n\t'!]/g, (key) => bashEscapes[key] ?? key)}'` : text

/** A backslash before a newline joins the pieces of a long line into one word again. busybox cannot be typed a tab. */
const forSh = (text: string): string => {
  if (!/[\n\t]|\\$/.test(text) && text.length <= longestLine) return text
  const lines = text.split("\n").map((line) => inPieces(line, longestLine).map(shellQuote).join("\\\n"))
  return `eval ${lines.join("'\n'").replaceAll("\t", `'"$(printf '\\t')"'`)}`
}

/** fish takes a paste as one command, but drops its tabs. */
const forFish = (text: string): string =>
  text.includes("\t") ? `eval '${text.replace(/[\\']/g, "\\$&").replaceAll("\t", "'\\t'")}'` : text

/** PowerShell takes no paste, and a block of it succeeds whatever its last command did, so that is noted for marks.ps1. */
const forPowerShell = (text: string): string => {
  if (!/[\n\t]/.test(text)) return text
  const script = `${text}\n$global:__ptyard.Succeeded = $?`.replace(/[`$"“”„]/g, "`$&")
  return `. ([scriptblock]::Create("${script.replaceAll("\n", "`n").replaceAll("\t", "`t")}"))`
}

const wrappers = new Map(Object.entries({ bash: forBash, zsh: forBash, sh: forSh, fish: forFish, pwsh: forPowerShell }))

/** Whether a shell might drop the end of a line that is typed as it is, and run the rest. */
export const wouldBeCut = (line: string, language: string | undefined): boolean =>
  language === "sh" && encodeUtf8(line).length > busyboxLineBytes

/** What to type at a shell's prompt for it to run some text as `-c` would: whole, as one command, with one status. */
export const asOneCommand = (text: string, language = ""): string => wrappers.get(language)?.(text) ?? text
