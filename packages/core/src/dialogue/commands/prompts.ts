// What a prompt's text says of who reads. Each is a guess, and a wrong one must only ever make typing more careful.
import * as cues from "../cues.js"
import type { ScreenText } from "../screenText.js"

const tail = (line: string): string => line.slice(-200)

/** fish's `ann@host ~> `, oh-my-zsh's `➜  dir `, and the signs that themes end with. */
const themed = /\w@[\w.-]+[ :].*(?:> |[$#%])$|^➜ .* $|(?:^| )[λ»→➜] $/

/** A question that happens to end as a shell's prompt does: `Amount in $ `. */
const sentence = /^\p{Lu}\p{Ll}+(?: \p{Ll}+)* [$#%] $/u

export const looksLikeShell = (prompt: string, { isAlternate, lines, at }: ScreenText): boolean => {
  if (!(cues.isShellPrompt(prompt) || themed.test(tail(prompt))) || sentence.test(tail(prompt))) return false
  // An editor goes on with a comment by itself, and a chat program draws a frame below its `❯ `.
  return isAlternate ? prompt.trim() !== "#" : !/^\W*❯ $/.test(prompt) || lines.length <= at + 1
}

/** `Name: `, `Sure? ` or `Choice [1] `. */
export const looksLikeQuestion = (prompt: string): boolean => /[:?\]]\s*$/.test(tail(prompt))

/** A shell asks for the rest of a command with `> `, which zsh puts after a word: `quote> `. */
export const looksLikeContinuation = (prompt: string): boolean =>
  /^(?:(?:[db]?quote|cmdsubst|heredoc|for|if|then|else|while|case|function|pipe|cmdand|cmdor|subsh|cursh) ?)*> $/.test(
    tail(prompt),
  )

const pagerPrompt = /^:$|\(END\)(?: - Next: .*)?$|^--More--|^(?:.* )?lines \d+-\d+\S*(?: \d+%)? ?$|\bq to quit\b/

export const looksLikePager = (prompt: string): boolean => pagerPrompt.test(tail(prompt))

export const asksForAKey = (line: string): boolean =>
  /^\W*(?:press|hit) (?:any key|a key|\[?enter|\[?return)\b(?!.*\bor\b)/i.test(line.slice(0, 200))

/** One key, a search, a count before a key, or one of less's commands of two keys. */
export const isPagerCommand = (line: string): boolean => /^(?:.?|[/?&].*|\d+[a-zA-Z%]?|:[a-z]|ZZ)$/u.test(line)

export const isOneKey = (line: string): boolean => /^.$/u.test(line)

/** `[o/N]` in any language, ssh's `(yes/no/[fingerprint])`, and coreutils' `-i` questions, which show no choices. */
const confirmation =
  /(?:[[(]\p{L}\/\p{L}[\])]|\byes'?(?:\/|, | or )'?no\b[^.]{0,30}[:?)\]])\s*[:?]?\s*$|^\w+: (?:overwrite|remove|replace|descend) .*\? $/iu

export const asksToConfirm = (prompt: string): boolean => cues.isYesOrNo(prompt) || confirmation.test(tail(prompt))

export const isShortAnswer = (line: string): boolean =>
  /^\s*(?:yes|no|all|none|quit|ja|nein|nee|oui|non|s[iíì]|sim|não|да|нет|\S|SHA256:\S+)?\s*$/iu.test(line)

/** A full-screen question that takes one key: dialog's and whiptail's buttons, or nano's last two rows. */
export const showsYesAndNo = ({ lines, at }: ScreenText): boolean =>
  lines.some((line) => /< *Yes *> +< *No *>/.test(line)) || /^ Y Yes.*\n N No\b/.test(lines.slice(at + 1).join("\n"))
