import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  type ClientCapabilities,
  type Implementation,
  type InputRequiredResult,
  type McpServer,
  type ServerContext,
} from "@modelcontextprotocol/server"

/** What a client has said of itself. */
export interface Client {
  readonly name: string | undefined
  readonly capabilities: ClientCapabilities
}

interface Envelope {
  readonly [CLIENT_INFO_META_KEY]?: Implementation
  readonly [CLIENT_CAPABILITIES_META_KEY]?: ClientCapabilities
}

/** Revision 2026-07-28 says it with each request, and earlier ones at the start. */
export const clientOf = ({ server }: McpServer, { mcpReq }: ServerContext): Client => {
  const envelope: Envelope = mcpReq.envelope ?? {}
  return {
    name: (envelope[CLIENT_INFO_META_KEY] ?? server.getClientVersion())?.name,
    capabilities: envelope[CLIENT_CAPABILITIES_META_KEY] ?? server.getClientCapabilities() ?? {},
  }
}

/** Ends a call with a question for the client or the person. The SDK makes the call again with the answer. */
export class Question {
  constructor(readonly result: InputRequiredResult) {}
}
