import type { Options, Values } from "../../arguments.js"

export const detachKeyOption = {
  "detach-key": { value: "KEY", help: "Such as Ctrl+] (default: $PTYARD_DETACH_KEY, else Ctrl+\\)" },
} as const satisfies Options

export interface DetachKey {
  readonly name: string
  /** Matches it as a control character, and as a program may have asked for it: in kitty's form, or xterm's. */
  readonly pattern: RegExp
}

/** One more than the bits of Ctrl: alone, and with Caps Lock, Num Lock or both. */
const ctrl = "(?:5|69|133|197)"

export const detachKeyOf = (values: Values<typeof detachKeyOption>): DetachKey => {
  const given = values["detach-key"] ?? (process.env.PTYARD_DETACH_KEY || "Ctrl+\\")
  // Ctrl with H, I, J, M or [ is also Backspace, Tab, Enter or Escape.
  const key = /^(?:ctrl[+-]|c-|\^)([a-gkln-z\\\]^_])$/i.exec(given)?.[1]?.toLowerCase()
  if (key === undefined)
    throw new Error(
      `The detach key must be Ctrl with \\, ], ^, _ or a letter other than H, I, J and M, not "${given}".`,
    )
  const code = key.charCodeAt(0)
  const control = `\\x${(code & 0x1f).toString(16).padStart(2, "0")}`
  return {
    name: `Ctrl+${key.toUpperCase()}`,
    pattern: new RegExp(`${control}|\\x1b\\[(?:${code}(?::\\d*)*;${ctrl}(?::1)?u|27;${ctrl};${code}~)`),
  }
}
