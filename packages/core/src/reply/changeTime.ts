/** What Node's `statSync` gives. */
interface FileStatus {
  readonly ctimeMs: number
  isDirectory(): boolean
}

/**
 * When a file last changed, for the option that a door spells `name`. It throws if that cannot be told. This is not the
 * time of modification, which `mv` and `cp -p` take over from an older file.
 */
export const changeTimeOf = (name: string, path: string, stat: (path: string) => FileStatus): number => {
  let status: FileStatus
  try {
    status = stat(path)
  } catch (error) {
    const { code, message } = error as Error & { readonly code?: string }
    throw new Error(
      `${name} takes the file that you changed, and ${code === "ENOENT" ? `there is no ${path}` : message}.`,
    )
  }
  if (status.isDirectory())
    throw new Error(
      `${name} takes the file that you changed. ${path} is a directory, whose time does not follow edits.`,
    )
  return status.ctimeMs
}
