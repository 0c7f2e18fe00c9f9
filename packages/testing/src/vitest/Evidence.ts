import { mkdir, writeFile } from "node:fs/promises"
import { join } from "node:path"
import type { Session } from "@ptyard/embed"
import type { RunnerTestCase } from "vitest"
import { framed } from "./StyledText.js"

/** A recording stops after this many UTF-16 units, since it is kept in memory until the test ends. */
const maxRecording = 8_000_000

const record = async (session: Session, lines: Array<string>): Promise<void> => {
  let length = 0
  for await (const line of session.asciicast()) {
    length += line.length
    if (length > maxRecording) return
    lines.push(line)
  }
}

const fileNameOf = (text: string): string =>
  text
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .slice(0, 40)
    .replace(/^-|-$/g, "")

/** The test's id tells apart those of one name, and files of one name in different folders. */
const folderOf = ({ file, name, id }: Readonly<RunnerTestCase>): string =>
  [file.name.replace(/^.*\/|\..*$/g, ""), name, id].map(fileNameOf).join("-")

/** What a test's programs showed, kept in case it fails. */
export class Evidence {
  readonly #recordings = new Map<Session, Array<string>>()

  follow(session: Session): void {
    const lines: Array<string> = []
    this.#recordings.set(session, lines)
    // A session that is lost has its recording up to then, and the test hears of the loss from its own calls.
    record(session, lines).catch(() => {})
  }

  /** Saves a picture and a recording of each program, and adds their paths and the screens to the test's last error. */
  async report(task: Readonly<RunnerTestCase>, directory: string): Promise<void> {
    const error = task.result?.errors?.at(-1)
    if (error === undefined) return
    const folder = join(directory, folderOf(task))
    let number = 0
    for (const [session, lines] of this.#recordings) {
      const stem = join(folder, String(++number))
      const saved = (path: string, save: (path: string) => Promise<void>): Promise<string> =>
        mkdir(folder, { recursive: true })
          .then(() => save(path))
          .then(
            () => path,
            ({ message }: Error) => `not saved: ${message}`,
          )
      const screen = await session.styledScreen().then(framed, () => "")
      const picture = await saved(`${stem}.png`, session.screenshot)
      const recording = await saved(`${stem}.cast`, (path) => writeFile(path, lines.join("")))
      const unseen = String(error.message).includes(screen) ? [] : [screen]
      const { title } = await session.info()
      const parts = [`Program ${number}: ${title}`, ...unseen, `Picture: ${picture}`, `Recording: ${recording}`]
      error.message += `\n\n${parts.join("\n")}`
    }
  }
}
