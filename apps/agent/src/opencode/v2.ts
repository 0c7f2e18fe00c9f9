import { tools } from "../tools/index.js"
import type { Mount } from "./mount.js"
import { type Rule, rulesFor } from "./shellRules.js"

interface ToolContext {
  readonly sessionID: string
  readonly agent: string
  readonly messageID: string
  readonly id: string
  readonly signal: AbortSignal
}

interface HasRules {
  readonly permissions?: ReadonlyArray<{ readonly action: string; readonly resource: string; readonly effect: string }>
}

/** The part of opencode 2.x's plugin `Context` that the plugin uses. */
export interface ContextV2 {
  readonly location: { readonly directory: string; readonly project: { readonly directory: string } }
  readonly tool: { transform(edit: (editor: { add(tool: object): void }) => void): Promise<unknown> }
  readonly agent?: { get(input: { agentID: string }): Promise<{ data: HasRules }> }
  readonly permission: { assert(input: object): Promise<void> }
  readonly session: {
    get?(input: { sessionID: string }): Promise<HasRules>
    synthetic(input: { sessionID: string; text: string; delivery: "steer" }): Promise<unknown>
  }
  readonly event: {
    subscribe(options: { signal: AbortSignal }): AsyncIterable<{ type: string; data: { sessionID: string } }>
  }
}

const closeDeletedChats = async (mount: Mount, host: ContextV2, signal: AbortSignal): Promise<void> => {
  const report = (error: unknown): void => {
    if (!signal.aborted) console.error("local-pty: a deleted chat's programs may still be running.", error)
  }
  try {
    for await (const { type, data } of host.event.subscribe({ signal }))
      if (type === "session.deleted") mount.closeChat(data.sessionID).catch(report)
  } catch (error) {
    report(error)
  }
}

/** The agent's rules for `shell`, and after them the chat's own. */
const shellRules = async (host: ContextV2, { agent, sessionID }: ToolContext): Promise<Array<Rule> | undefined> => {
  const [ofAgent, ofChat] = await Promise.all([host.agent?.get({ agentID: agent }), host.session.get?.({ sessionID })])
  if (ofAgent === undefined) return undefined
  const rules = [...(ofAgent.data.permissions ?? []), ...(ofChat?.permissions ?? [])]
  return rulesFor(
    "shell",
    rules.map(({ action, resource, effect }) => ({ permission: action, pattern: resource, action: effect })),
  )
}

/** Adds the tools to opencode 2.x, and gives the clean-up. */
export const setupV2 = async (mount: Mount, host: ContextV2): Promise<() => Promise<void>> => {
  const execute = async (name: string, args: unknown, context: ToolContext) => {
    const { sessionID, agent, messageID, id, signal } = context
    const source = { type: "tool", messageID, id }
    const parts = await mount.call(name, args, {
      chat: sessionID,
      directory: host.location.directory,
      worktree: host.location.project.directory,
      signal,
      shellRules: () => shellRules(host, context),
      ask: ({ kind, patterns, always, metadata }) =>
        host.permission.assert({ sessionID, agent, action: kind, resources: patterns, save: always, metadata, source }),
      notify: (text) => host.session.synthetic({ sessionID, text, delivery: "steer" }),
    })
    return { content: parts.map((text) => ({ type: "text", text })) }
  }

  await host.tool.transform((editor) => {
    for (const { name, description, inputSchema, access } of tools)
      editor.add({
        name,
        description,
        input: inputSchema,
        options: { codemode: false, ...(access === "runs" && { permission: "shell" }) },
        execute: (args: unknown, context: ToolContext) => execute(name, args, context),
      })
  })
  const unloading = new AbortController()
  void closeDeletedChats(mount, host, unloading.signal)
  return () => {
    unloading.abort()
    return mount.close()
  }
}
