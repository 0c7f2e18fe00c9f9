import { mkdir, readFile, writeFile } from "node:fs/promises"
import { basename, dirname, join } from "node:path"
import { mistake } from "./looks.js"

/** Where a test file keeps the screen of this name. */
export const pathOfScreen = (testFile: string, name: string): string => {
  if (typeof name !== "string" || !/^[\p{L}\p{N}_][\p{L}\p{N}_ .-]{0,59}$/u.test(name))
    throw mistake("name", "must be 1 to 60 letters, digits, spaces and _.-, and begin with a letter or a digit")
  return join(dirname(testFile), "__screens__", basename(testFile), `${name}.txt`)
}

/** Undefined if there is none. What an editor or git may have done to its line ends is undone. */
export const readScreen = async (path: string): Promise<string | undefined> => {
  const text = await readFile(path, "utf8").catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error
  })
  return text
    ?.replace(/^\ufeff/, "")
    .replace(/[ \r]+$/gm, "")
    .replace(/\n+$/, "")
}

export const writeScreen = async (path: string, text: string): Promise<void> => {
  await mkdir(dirname(path), { recursive: true })
  await writeFile(path, `${text}\n`)
}

/** The rows in which a screen differs from the stored one. Only vitest would show that by itself. */
export const differences = (stored: string, shown: string): string => {
  const [before, after] = [stored.split("\n"), shown.split("\n")]
  // Where rows were added or removed, those below have only moved.
  while (before.length !== after.length && before.at(-1) === after.at(-1))
    for (const rows of [before, after]) rows.pop()
  return Array.from({ length: Math.max(before.length, after.length) }, (_, row) => {
    const sides = Object.entries({ stored: before[row], "shown ": after[row] })
    if (before[row] === after[row]) return []
    return sides.flatMap(([side, text]) => (text === undefined ? [] : `  row ${row} ${side} │ ${text}`))
  })
    .flat()
    .join("\n")
}
