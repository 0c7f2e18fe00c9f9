import { pasteEnd, pasteStart } from "./text.js"

const editingKey = /\x1b(?:\[[\d;]*|O)?.?|[\x00-\x08\x0a-\x1f\x7f]/s

/** Splits input into lines as their echo will show them: without pasting marks, and from the last editing key. */
export class TypedLines {
  #unfinished = ""

  /** The lines that Enter ends in this input. A bare Enter ends what the input before it left unfinished. */
  endedBy(input: string): Array<string> {
    const lines = input
      .replaceAll(pasteStart, "")
      .replaceAll(pasteEnd, "")
      .replaceAll("\x16\t", "\t")
      .split(/[\r\n]/)
    lines[0] ||= this.#unfinished
    const shown = lines.map((line) => line.split(editingKey).at(-1) ?? "")
    this.#unfinished = shown.pop() ?? ""
    return shown
  }
}
