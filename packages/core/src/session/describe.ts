import type { Size } from "../driver/PtyDriver.js"
import type { Launch } from "../launch/prepare.js"
import { limits } from "../limits.js"
import { head } from "../utf16.js"
import type { Description } from "./Lifecycle.js"

/** What a session is, apart from the program that it runs. */
interface Identity {
  readonly owner: string
  readonly id: string
  readonly title: string | undefined
  readonly description: string | undefined
  readonly size: Size
  readonly createdAt: number
}

export const defaultTitle = ({ command, args }: Pick<Launch["recipe"], "command" | "args">): string =>
  head([command, ...args].join(" "), limits.label)

/** A session whose program is about to start. */
export const describe = (identity: Identity, { recipe, shellNonce }: Launch, startedAt: number): Description => {
  const { owner, id, title = defaultTitle(recipe), description, size, createdAt } = identity
  const { command, args, cwd, timeoutSeconds = null } = recipe
  return {
    owner,
    recipe,
    shellNonce,
    startedAt,
    info: {
      id,
      title,
      ...(description === undefined ? {} : { description }),
      command,
      args,
      cwd,
      pid: null,
      size,
      status: "running",
      createdAt,
      timeoutSeconds,
      timedOut: false,
      exitCode: null,
      signal: null,
    },
  }
}
