// What a prompt's words say of passwords. Words never let a secret through: they only pick the prompts worth testing.
import type { Screen } from "../screen/Screen.js"

const password =
  /(?:\bpass(?:word|wort|phrase|code)\b|\bPIN\b|mot de passe|contraseña|senha|пароль|密[码碼]|パスワード|암호)[^:?[]*[:：]\s*$/iu

/** Such as `[sudo] password for ann: `, and not `Keep the password? [y/N]: `. */
export const isPasswordPrompt = (beforeCursor: string): boolean => password.test(beforeCursor.slice(-200))

/** How sudo and sudo-rs begin their prompt, in every language. */
export const isSudoPrompt = (beforeCursor: string): boolean => /^\[sudo[^\]]*\] .*[:：]\s*$/.test(beforeCursor)

/** pinentry asks in a field of underscores. */
export const isPasswordField = (screen: Screen): boolean => {
  if (!isPasswordPrompt(screen.rowBeforeCursor())) return false
  const { text, cursor } = screen.view()
  return /[:：]\s*_{8}/.test(text.split("\n")[cursor.row] ?? "")
}
