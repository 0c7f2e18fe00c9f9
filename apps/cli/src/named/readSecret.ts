import { isatty } from "node:tty"

/** Far more than any password, and it keeps a mistaken `< big-file` out of memory. */
const maxLength = 65_536

const fromPipe = async (): Promise<string> => {
  let text = ""
  for await (const piece of process.stdin.setEncoding("utf8")) {
    text += piece
    if (text.includes("\n") || text.length > maxLength) break
  }
  return text.replace(/^\uFEFF/, "").split(/\r?\n/, 1)[0] ?? ""
}

/** Line editing with nowhere to draw: the terminal is raw meanwhile, so nothing is echoed. */
const fromTerminal = async (): Promise<string> => {
  const { createInterface } = await import("node:readline")
  const editor = createInterface({ input: process.stdin, terminal: true, historySize: 0 })
  process.stderr.write("Password: ")
  return new Promise<string>((resolve) => editor.once("line", resolve).once("close", () => resolve(""))).finally(() => {
    editor.close()
    process.stderr.write("\n")
  })
}

/** The first line of stdin, without its line ending. */
export const readSecret = async (): Promise<string> => {
  const secret = await (isatty(0) ? fromTerminal() : fromPipe())
  if (secret === "")
    throw new Error("No secret was given, so nothing was sent. Pipe it to stdin, or type it when asked.")
  return secret
}
