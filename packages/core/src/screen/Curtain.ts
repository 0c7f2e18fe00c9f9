/** A whole sequence: an OSC, a DCS, a CSI, or ESC and one character. */
const sequence = /\x1b(?:[\]P][^\x07\x1b]*(?:\x07|\x1b\\)|\[[0-?]*[ -/]*[@-~]|[=>])/g

/** Our marks, changes of mode, and queries, which the program may be waiting to have answered. */
const drawsNothing = /^\x1b(?:\]133;.*;ptyard=|\]1[01];\?|P\+q|\[\?[\d;]*[hl]$|\[[?>=<][\d;]*[umq]$|\[.*[cn]$|[=>])/s

/** Hides output from the screen for a moment, while ptyard itself types at a shell. */
export class Curtain {
  /** All the output since it came down. */
  hidden = ""
  #scanned = 0

  /** Gives the part of some output that the screen must still get. */
  take(text: string): string {
    this.hidden += text
    const from = this.#scanned
    let passed = ""
    for (const { 0: whole, index } of this.hidden.slice(from).matchAll(sequence)) {
      this.#scanned = from + index + whole.length
      if (drawsNothing.test(whole)) passed += whole
    }
    return passed
  }
}
