import { tools } from "../tools/index.js"
import type { Mount, Question } from "./mount.js"
import { type Rule, rulesFor } from "./shellRules.js"

/** Who answers in a chat. */
interface Speaker {
  readonly agent?: string | undefined
  readonly model?: { readonly providerID: string; readonly modelID: string } | undefined
  readonly variant?: string | undefined
}

/** The part of opencode 1.x's `PluginInput` that the plugin uses. */
export interface InputV1 {
  readonly client: {
    readonly app: {
      agents(options: { throwOnError: true }): Promise<{ data: Array<{ name: string; permission: Array<Rule> }> }>
    }
    readonly session: {
      get?(options: { path: { id: string }; throwOnError: true }): Promise<{ data: { permission?: Array<Rule> } }>
      promptAsync(options: {
        path: { id: string }
        body: Speaker & { parts: Array<{ type: "text"; text: string }> }
        throwOnError: true
      }): Promise<unknown>
    }
  }
}

interface ToolContext {
  readonly sessionID: string
  readonly agent: string
  readonly directory: string
  readonly worktree: string
  readonly abort: AbortSignal
  ask(input: Omit<Question, "kind"> & { permission: string }): Promise<void>
}

interface Event {
  readonly type: string
  readonly properties: { readonly sessionID?: string; readonly info?: { readonly id?: string } }
}

/** The agent's rules for `bash`, and after them the chat's own. */
const shellRules = async (
  { client }: InputV1,
  { agent, sessionID: id }: ToolContext,
): Promise<Array<Rule> | undefined> => {
  const [agents, chat] = await Promise.all([
    client.app.agents({ throwOnError: true }),
    client.session.get?.({ path: { id }, throwOnError: true }),
  ])
  const ofAgent = agents.data.find(({ name }) => name === agent)?.permission
  return ofAgent && rulesFor("bash", [...ofAgent, ...(chat?.data.permission ?? [])])
}

/** 1.x cannot put a plugin's tool under the `bash` permission, so this is the test by which it hides its own. */
const deniesShell = (rules: ReadonlyArray<Rule> = []): boolean => {
  const rule = rules.at(-1)
  return rule?.pattern === "*" && rule.action === "deny"
}

/** The plugin's hooks for opencode 1.x. */
export const hooksV1 = (mount: Mount, input: InputV1): object => {
  // A notice must not switch the chat back to the agent or model that started the program.
  const speakers = new Map<string, Speaker>()

  const execute = async (name: string, args: unknown, context: ToolContext): Promise<string> => {
    const { sessionID: chat, agent } = context
    if (name === "pty_write" && deniesShell(await shellRules(input, context)))
      throw new Error(`The ${agent} agent is denied bash, so it cannot type into a terminal; ask the user to switch.`)
    const parts = await mount.call(name, args, {
      chat,
      directory: context.directory,
      worktree: context.worktree,
      signal: context.abort,
      shellRules: () => shellRules(input, context),
      ask: ({ kind, ...question }) => context.ask({ permission: kind === "shell" ? "bash" : kind, ...question }),
      notify: (text) =>
        input.client.session.promptAsync({
          path: { id: chat },
          body: { ...(speakers.get(chat) ?? { agent }), parts: [{ type: "text", text }] },
          throwOnError: true,
        }),
    })
    return parts.join("\n")
  }

  return {
    tool: Object.fromEntries(
      tools.map(({ name, description, inputSchema }) => [
        name,
        {
          description,
          args: inputSchema.properties,
          execute: (args: unknown, context: ToolContext) => execute(name, args, context),
        },
      ]),
    ),
    // From `args` alone, opencode would tell the model that every argument is required.
    "tool.definition": async ({ toolID }: { toolID: string }, output: { jsonSchema?: unknown }) => {
      const tool = tools.find(({ name }) => name === toolID)
      if (tool !== undefined) output.jsonSchema = tool.inputSchema
    },
    "chat.message": async ({ sessionID, agent, model, variant }: Speaker & { sessionID: string }) => {
      speakers.set(sessionID, { agent, model, variant })
    },
    event: async ({ event }: { event: Event }) => {
      if (event.type !== "session.deleted") return
      const chat = event.properties.sessionID ?? event.properties.info?.id
      if (chat === undefined) return
      speakers.delete(chat)
      await mount.closeChat(chat)
    },
    dispose: () => mount.close(),
  }
}
