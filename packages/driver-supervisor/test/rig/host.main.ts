// host SOCKET SCRIPT: a durable host to be killed. It prints its session's info, then each piece of output, as JSON.
import { SupervisorDriver } from "@ptyard/driver-supervisor"
import { open } from "@ptyard/embed"

const [socket, script] = process.argv.slice(2)
const timeouts = { connectMs: 60_000, startMs: 60_000, holdMs: 60_000 }
const yard = await open({ driver: SupervisorDriver.layer({ socket, durable: "shop", timeouts }), screen: "off" })
const session = await yard.forOwner("alice").spawn({ command: "sh", args: ["-c", script!] })
// An answer from the daemon proves that it has read the first ACK, without which it would not keep the program.
await session.foreground()
console.log(JSON.stringify(await session.info()))
for await (const output of session.stream()) console.log(JSON.stringify(output))
