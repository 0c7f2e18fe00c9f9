// One host of a durable shell. The first starts it, and leaves it printing. The next takes it over, and ends it.
import { open } from "ptyard"
import { SupervisorDriver } from "ptyard/driver-supervisor"

await using yard = await open({ driver: SupervisorDriver.layer({ durable: "shop" }) })
const owner = yard.forOwner("zoë")

if ((await owner.list()).length === 0) {
  const shell = await owner.spawn({
    name: "dev",
    title: "Café",
    description: "the shop",
    command: "bash",
    env: { KEPT: "kept" },
    size: { cols: 90, rows: 20 },
    timeoutSeconds: 3_000,
    shellIntegration: true,
  })
  await shell.wait({ pattern: "> $" })
  await shell.send({ text: "echo before; read -r < go; echo meanwhile\n" }, { pattern: "^before" })
  await (await owner.spawn({ name: "done", command: "sh", args: ["-c", "exit 4"] })).exit()
} else {
  const shell = await owner.get("dev")
  await shell.wait({ pattern: "^meanwhile" })
  await shell.wait({ pattern: "> $" })
  const { commandExit } = await shell.send({ text: "echo $KEPT $(stty size); (exit 5)\n" })
  const lines = (await shell.lines()).lines.map(({ text }) => text).filter((text) => !text.startsWith(">"))
  await shell.restart({ command: "sh", args: ["-c", "echo again; exec cat"] })
  const restarted = (await shell.wait({ pattern: "^again" })).reason
  await shell.kill()
  const sessions = (await owner.list()).map(({ id, title, description, status, exitCode }) =>
    id === "dev" ? { id, title, description, status } : { id, status, exitCode },
  )
  console.log(JSON.stringify({ lines, commandExit, restarted, sessions }))
  await owner.close()
}
