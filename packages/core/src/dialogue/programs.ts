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

/** The shells that can be given our marks while they run. */
export const isAdoptable = (name: string): boolean => /^(?:(?:ba|z|da|a|fi)?sh|busybox)$/.test(name)

export const isShell = (name: string): boolean => isAdoptable(name) || /^(?:(?:rba|m?k|t?c|pw)sh|nu)$/.test(name)

export const isPager = (name: string): boolean => /^(?:less|more|most)$/.test(name)

/** They carry the terminal to another, where the kernel cannot say who reads. */
export const isRelay = (name: string): boolean =>
  /^(?:(?:auto)?ssh|sshpass|mosh.*|telnet|docker|podman|nerdctl|kubectl|oc|lxc|incus|script|socat|nc|sudo|doas|su|adb|vagrant|wsl)$/.test(
    name,
  )

/** They take Enter as Enter, however fast the typing. */
export const isEditor = (name: string): boolean =>
  /^(?:n?vim?(?:\..*)?|view|nano|emacs.*|hx|kak|micro|fzf|less)$/.test(name)
