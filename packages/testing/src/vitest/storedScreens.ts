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
