import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join, resolve, sep } from "node:path"
import { guardian } from "../guardian/guardian.js"

/** Private directories of small files. They go at `clear`, or when the host dies. */
export class StagedFiles {
  private readonly staged = new Map<string, { readonly directory: string; remove(): void }>()

  put(files: Readonly<Record<string, string>>): string {
    const entries = Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1))
    const key = JSON.stringify(entries)
    const known = this.staged.get(key)
    // A cleaner of old temporary files may have been at it.
    if (known !== undefined && entries.every(([name]) => existsSync(join(known.directory, name))))
      return known.directory
    known?.remove()

    const directory = mkdtempSync(resolve(tmpdir(), "ptyard-"))
    const release = guardian.removeAtDeath(directory)
    const remove = (): void => {
      rmSync(directory, { recursive: true, force: true })
      release()
      this.staged.delete(key)
    }
    try {
      for (const [name, text] of entries) {
        const file = join(directory, name)
        if (!file.startsWith(directory + sep)) throw new Error(`${JSON.stringify(name)} is not a file's name`)
        mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
        writeFileSync(file, text, { mode: 0o600 })
      }
    } catch (error) {
      remove()
      throw error
    }
    this.staged.set(key, { directory, remove })
    return directory
  }

  clear(): void {
    for (const { remove } of this.staged.values()) remove()
  }
}
