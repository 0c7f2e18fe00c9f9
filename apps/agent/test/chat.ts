import { type Caller, type LocalToolboxOptions, openToolbox } from "@ptyard/agent"
import { shownLines, textOf } from "@ptyard/core/internal"
import { expect, onTestFinished } from "vitest"
import { toolVoice } from "../src/reply/voice.js"
import { temporaryDirectory } from "./system.js"

/** Arguments of `pty_spawn` for a shell script. */
export const sh = (script: string, rest: object = {}) => ({ command: "sh", args: ["-c", script], ...rest })

/** The lines between a reply's tags. */
export const bodyOf = (reply: string) => {
  const lines = reply.split("\n")
  return lines.slice(1, lines.indexOf("</pty_output>"))
}

export const attributesOf = (reply: string): Record<string, string> =>
  Object.fromEntries([...reply.split("\n")[0]!.matchAll(/(\w+)="([^"]*)"/g)].map(([, name, value]) => [name, value]))

/** The tools on real terminals, in an empty project, as one chat calls them. */
export const openChat = async (options: LocalToolboxOptions = {}, defaults: Partial<Caller> = {}) => {
  const directory = temporaryDirectory()
  const toolbox = await openToolbox(options)
  onTestFinished(() => toolbox.close())
  const call = (name: string, args: unknown, caller: Partial<Caller> = {}) =>
    toolbox.call(name, args, { owner: "chat", directory, permission: () => true, ...defaults, ...caller })
  const expecting = (isError: boolean) => async (name: string, args?: unknown, caller?: Partial<Caller>) => {
    const reply = await call(name, args, caller)
    expect(reply.isError, reply.text).toBe(isError)
    expect(Buffer.byteLength(reply.text)).toBeLessThanOrEqual(39_000)
    return reply.text
  }
  return { toolbox, directory, call, ok: expecting(false), error: expecting(true) }
}

/** Some lines, as the body of a reply has them. */
export const printedLines = (printed: any) => shownLines(printed, toolVoice).map(textOf)
