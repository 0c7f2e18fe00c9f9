// The terminal tools in an agent host of your own. The host supplies an owner, a permission function and a notifier.
import { type Caller, openToolbox, tools } from "ptyard/agent"

const toolbox = await openToolbox()

// Give each tool's name, description and inputSchema to the model.
console.log(`Tools: ${tools.map((tool) => tool.name).join(", ")}`)

let wakeChat = (_notice: string): void => {}
const woken = new Promise<string>((resolve) => {
  wakeChat = resolve
})

const chat: Caller = {
  owner: "chat-1",
  directory: process.cwd(),
  // A real host asks its user. This one allows node, and only inside the project.
  permission: (request) => request.kind === "shell" && request.command === "node",
  notify: wakeChat,
}

/** Call this for each tool call that the model makes, and send it what is printed here. */
const onToolCall = async (name: string, args: unknown): Promise<void> => {
  const { text, isError, notices } = await toolbox.call(name, args, chat)
  console.log([isError ? `Error: ${text}` : text, ...notices].join("\n"))
}

try {
  await onToolCall("pty_spawn", { command: "bash" })
  await onToolCall("pty_spawn", { command: "node", name: "repl", untilPattern: "^> $", notifyOnExit: true })
  await onToolCall("pty_write", { id: "repl", text: "6 * 7\n", until: "input" })
  await onToolCall("pty_write", { id: "repl", keys: ["Ctrl+D"] })
  console.log(await woken)
  await toolbox.closeOwner(chat.owner)
} finally {
  await toolbox.close()
}
