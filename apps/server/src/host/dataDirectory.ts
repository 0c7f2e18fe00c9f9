import { homedir } from "node:os"
import { join } from "node:path"

/** Where `remote.json` and the tokens are kept unless another directory is named: the user's state folder. */
export const defaultDataDirectory = (): string => {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env
  const windows = process.platform === "win32" ? LOCALAPPDATA : undefined
  return join(XDG_STATE_HOME || windows || join(homedir(), ".local", "state"), "ptyard")
}
