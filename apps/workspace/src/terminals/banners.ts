/** Keeps a name or a message from acting on the terminal. */
const printable = (text: string): string =>
  text
    .replace(/\r\n?/g, "\n")
    .replace(/[\x00-\x08\x0b-\x1f\x7f-\x9f]/g, "\ufffd")
    .replaceAll("\n", "\r\n")

const styled = (code: number, text: string): string => `\x1b[0;${code}m${printable(text)}\x1b[0m\r\n`

export const dimLine = (text: string): string => styled(2, text)

export const redLine = (text: string): string => styled(31, text)

/** Also resets the modes, since a killed program may have left the alternate screen or the mouse on. */
const clearScreen = "\x1bc\x1b[?25h\x1b[2J\x1b[H"

export const commandBanner = (command: string, cwd: string, home: string): string => {
  const place = cwd === home || cwd.startsWith(`${home}/`) ? `~${cwd.slice(home.length)}` : cwd
  return clearScreen + dimLine(`> ${command}  (${place})`)
}

export const exitBanner = (exitCode: number | null): string =>
  `\r\n${dimLine(exitCode === null ? "[Process ended]" : `[Process exited with code ${exitCode}]`)}`
