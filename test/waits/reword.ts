import * as fc from "fast-check"

/** Words that English rules would take for a request, for work or for a password. */
const misleading = "hit yes Type wait ping Enter Press Using Select Saving choose Loading Billing Password Building"

/** Each gives a word of the same length, so that a program which places its cursor still draws the same shapes. */
const wordings = {
  misleading: (word: string, pick: number): string => {
    const fitting = misleading.split(" ").filter(({ length }) => length === word.length)
    return fitting[pick % fitting.length] ?? `${word.slice(0, -3)}ing`
  },
  gerunds: (word: string): string => `${word.slice(0, -3)}ing`,
  cyrillic: (word: string): string =>
    word.replace(/./g, (letter) => String.fromCharCode(0x430 + (letter.charCodeAt(0) % 32))),
}

const sequenceOrWord = /\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]P].*?(?:\x07|\x1b\\)|[()].|.)|([A-Za-z]{3,})/gs

/** A change of every word in some output. A word that was typed stays, since its echo is not the program's wording. */
export const rewording = fc
  .record({ wording: fc.constantFrom(...Object.keys(wordings)), salt: fc.nat(99) })
  .map(({ wording, salt }) => ({
    wording,
    salt,
    apply: (output: string, typed = ""): string =>
      output.replace(sequenceOrWord, (whole, word) =>
        word === undefined || typed.includes(word) ? whole : wordings[wording](word, salt + word.charCodeAt(1)),
      ),
  }))
