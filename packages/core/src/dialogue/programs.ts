// What is known of programs by name, where a terminal's modes and screen cannot tell them from others.

/** They ask for bracketed paste, and then take a paste of several lines as one broken command. */
const pasteBreakers = [
  { name: /^(?:.*-)?gdb(?:-multiarch)?$/, prompt: /^\((?:gdb|rr)\) $/ },
  { name: /^sqlite3?$/, prompt: /^sqlite> $/ },
  { name: /^lua[\d.]*$/, prompt: undefined },
]

/** The prompt tells them behind a relay, where the program in the foreground is ssh. */
export const takesPasteAsOneCommand = (name: string, prompt: string): boolean =>
  pasteBreakers.some((known) => known.name.test(name) || known.prompt?.test(prompt))

export const isShell = (name: string): boolean => /^(?:r?ba|z|da|a|m?k|t?c|fi)?sh$/.test(name)

/** They take Enter as Enter, however fast the typing. */
export const isEditor = (name: string): boolean =>
  /^(?:n?vim?(?:\..*)?|view|nano|emacs.*|hx|kak|micro|fzf|less)$/.test(name)
