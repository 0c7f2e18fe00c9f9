// Calls every function of the HTTP client, and prints what came of it.
import * as client from "ptyard/server/client"

const remote = { url: process.env.URL ?? "", token: process.env.TOKEN }
const refusal = (call: Promise<unknown>) => call.catch(({ status, code }: client.RemoteError) => [status, code])

const script = 'echo "é $GREETING"; read line; echo "$line $(stty size)"; exit 3'
const created = await client.ptyCreate(remote, { command: "sh", args: ["-c", script], env: { GREETING: "hi" } })
const { id } = created
const updated = await client.ptyUpdate(remote, id, { title: "Café", size: { cols: 90, rows: 20 } })
const listed = (await client.ptyList(remote)).map(({ title }) => title)
const got = await client.ptyGet(remote, id)

const { ticket } = await client.ptyConnectToken(remote, id)
const greeting = await new Promise<string>((resolve) => {
  let seen = ""
  const onData = (text: string) => {
    seen += text
    if (!seen.endsWith("\n")) return
    socket.close()
    resolve(seen)
  }
  const socket = client.connectPtySocket(remote, { ptyId: id, ticket, onData })
})

let rest = ""
const terminal = client.attachPty(remote, { ptyId: id, cursor: greeting.length, onData: (text) => (rest += text) })
terminal.send("size\r")
const end = await terminal.ended

console.log(
  JSON.stringify({
    shells: (await client.ptyShells(remote)).slice(0, 1).map(({ name, acceptable }) => [name, acceptable]),
    info: [Object.keys(created).sort().join(" "), updated.title, listed, got.status],
    output: [greeting, rest],
    end,
    removed: await client.ptyRemove(remote, (await client.ptyCreate(remote)).id),
    refusals: [
      await refusal(client.ptyGet(remote, id)),
      await refusal(client.ptyCreate(remote, { command: "no-such-program" })),
      await refusal(client.ptyCreate(remote, { cwd: "/" })),
      await refusal(client.ptyList({ ...remote, token: "wrong" })),
    ],
  }),
)
