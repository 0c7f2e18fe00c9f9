import { inputRequired, inputResponse, type ServerContext } from "@modelcontextprotocol/server"
import { isInside, type PermissionRequest } from "@ptyard/core"
import { label } from "../reply/text.js"
import { type Client, Question } from "./client.js"
import type { Place } from "./places.js"

const canAsk = ({ capabilities: { elicitation } }: Client): boolean =>
  elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined)

const noProject = "There is no project, since this server was started in /"
const nameOne = "have the user add --cwd DIR to ptyard mcp"

/** The host approves commands, as for any tool, so only a directory outside the project is left to decide. */
export const directoryPermission =
  ({ project, allowed }: Place, client: Client, context: ServerContext) =>
  (request: PermissionRequest): boolean => {
    // With no project, every directory is outside it.
    if (request.kind === "shell" && project !== undefined) return true
    const directory = request.kind === "shell" ? request.cwd : request.directory
    if (allowed.some((parent) => isInside(directory, parent))) return true
    if (project === undefined && directory === "/") throw new Error(`${noProject}; give a workdir, or ${nameOne}.`)
    // The key ties the answer to the directory that was shown, should a symlink change between the two calls.
    const key = `directory:${directory}`
    const answer = inputResponse(context.mcpReq.inputResponses, key)
    if (answer.kind === "elicit") return answer.action === "accept"
    if (!canAsk(client))
      throw new Error(
        project === undefined
          ? `${noProject}; ${nameOne}.`
          : `${label(directory)} is outside the project; use a workdir inside it, or have the user add --allow-dir to ptyard mcp.`,
      )
    const question = inputRequired.elicit({
      message: `Let the agent start a program in ${directory}, outside the project?`,
      requestedSchema: { type: "object", properties: {} },
    })
    throw new Question(inputRequired({ inputRequests: { [key]: question } }))
  }
