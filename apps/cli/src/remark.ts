// Titles, directories and a file's text end up in our own output, where they must not act on the user's terminal.

/** Outside text, fit for one row of a list. */
export const oneLine = (text: string): string => text.replace(/\r?\n/g, "⏎").replace(/\p{Cc}/gu, " ")

/** A message of our own, which never goes to stdout. */
export const remark = (text: string): void =>
  void process.stderr.write(`ptyard: ${text.replace(/[^\P{Cc}\n\t]/gu, " ")}\n`)
