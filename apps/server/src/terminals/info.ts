import { isFinished, type SessionInfo, shellStatus } from "@ptyard/core"
import type { PtyInfo } from "../api/schemas.js"

/** What a person has called the tab of a terminal whose title is not theirs to change. */
export const labelTag = "page.label"

const isNamed = ({ id }: SessionInfo): boolean => !/^pty_[0-9a-f]+$/.test(id)

export const labelOf = (info: SessionInfo): string => info.tags?.[labelTag] ?? (isNamed(info) ? info.id : info.title)

export const toPtyInfo = (info: SessionInfo): PtyInfo => ({
  id: info.id,
  title: info.title,
  command: info.command,
  args: info.args,
  cwd: info.cwd,
  status: isFinished(info) ? "exited" : "running",
  pid: info.pid ?? 0,
})

/** Of a finished session. One that its driver lost has no status, and gets 255, as from ssh. */
export const exitCodeOf = ({ exitCode, signal }: SessionInfo): number =>
  signal === null ? (exitCode ?? 255) : shellStatus({ exitCode: null, signal })
