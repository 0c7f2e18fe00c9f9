import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server"
import { isInside, type PermissionRequest } from "@ptyard/core"
import { label } from "../reply/text.js"

/** Ends a call with a question for the person. The SDK makes the call again with the answer. */
export class Question {
  constructor(readonly result: InputRequiredResult) {}
}

/** Revision 2026-07-28 declares capabilities with each request, and earlier ones at the start. */
const canAsk = (server: McpServer, { mcpReq }: ServerContext): boolean => {
  const envelope: Readonly<Record<string, ClientCapabilities | undefined>> = mcpReq.envelope ?? {}
  const { elicitation } = envelope[CLIENT_CAPABILITIES_META_KEY] ?? server.server.getClientCapabilities() ?? {}
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined)
}

/** The host approves commands, as for any tool, so only a directory outside the project is left to decide. */
export const directoryPermission =
  (allowed: ReadonlyArray<string>, server: McpServer, context: ServerContext) =>
  (request: PermissionRequest): boolean => {
    if (request.kind === "shell") return true
    const { directory } = request
    if (allowed.some((parent) => isInside(directory, parent))) return true
    // The key ties the answer to the directory that was shown, should a symlink change between the two calls.
    const key = `directory:${directory}`
    const answer = inputResponse(context.mcpReq.inputResponses, key)
    if (answer.kind === "elicit") return answer.action === "accept"
    if (!canAsk(server, context))
      throw new Error(
        `${label(directory)} is outside the project; use a workdir inside it, or have the user add --allow-dir to ptyard mcp.`,
      )
    const question = inputRequired.elicit({
      message: `Let the agent start a program in ${directory}, outside the project?`,
      requestedSchema: { type: "object", properties: {} },
    })
    throw new Question(inputRequired({ inputRequests: { [key]: question } }))
  }
