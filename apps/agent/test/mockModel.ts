import { once } from "node:events"
import { createServer } from "node:http"
import type { AddressInfo } from "node:net"
import { json } from "node:stream/consumers"

const textOf = ({ content }: any): string =>
  typeof content === "string" ? content : (content ?? []).map((part: any) => part.text).join("\n")

/** A prompt that makes the mock model call one tool. */
export const callOf = (name: string, args: object) => `CALL ${name} ${JSON.stringify(args)}`

/** An OpenAI-compatible model on loopback. It obeys `callOf`, and answers everything else with "done". */
export const startMockModel = async () => {
  /** What each request said that was new, and the tools that it offered. */
  const requests: Array<{ news: Array<{ role: string; text: string }>; tools: Array<any> }> = []
  const server = createServer(async (request, response) => {
    const { messages, tools = [] }: any = await json(request)
    const news = messages
      .slice(messages.findLastIndex((message: any) => message.role === "assistant") + 1)
      .map((message: any) => ({ role: message.role, text: textOf(message) }))
    requests.push({ news, tools: tools.map((tool: any) => tool.function) })
    const [, name, args] = /^CALL (\w+) (.*)$/m.exec(news.map((message: any) => message.text).join("\n")) ?? []
    const call = { index: 0, id: `call_${requests.length}`, type: "function", function: { name, arguments: args } }
    const [delta, finish_reason] = name ? [{ tool_calls: [call] }, "tool_calls"] : [{ content: "done" }, "stop"]
    const chunk = (choice: object) => `data: ${JSON.stringify({ id: "1", choices: [{ index: 0, ...choice }] })}\n\n`
    response.writeHead(200, { "content-type": "text/event-stream" })
    response.end(
      `${chunk({ delta: { role: "assistant", ...delta } })}${chunk({ delta: {}, finish_reason })}data: [DONE]\n\n`,
    )
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    close: () => {
      server.closeAllConnections()
      server.close()
    },
  }
}
