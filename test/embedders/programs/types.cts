// Each expected error shows that the types were found, and are not `any`.
import { open, type Session } from "ptyard"
import * as pty from "ptyard/node-pty"
import { widths } from "ptyard/server/client"
import { createHandler } from "ptyard/server/handler"

export const main = async (): Promise<string> => {
  const yard = await open()
  const session: Session = await yard.spawn({ command: "node" })
  // @ts-expect-error
  await session.wait({ until: "never" })
  // @ts-expect-error
  pty.spawn(widths.wcwidth(65))
  // @ts-expect-error
  await createHandler({ projects: ["."], yard })
  return (await session.wait()).text
}
