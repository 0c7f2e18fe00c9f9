// One registry, with a shell on this machine and another on a far one. The arguments reach the far one's supervisor:
//   node --import tsx examples/two-backends.ts ssh build-box ptyard supervisor --stdio
import { open } from "ptyard"
import { SupervisorDriver } from "ptyard/driver-supervisor"

const yard = await open({ drivers: { far: SupervisorDriver.layer({ command: process.argv.slice(2) }) } })
try {
  const shells = await Promise.all([
    yard.spawn({ name: "here", command: "sh" }),
    yard.spawn({ name: "there", command: "sh", driver: "far" }),
  ])
  // From here on, nothing depends on where a session runs.
  const answers = await Promise.all(
    shells.map(async (shell) => {
      await shell.wait({ until: "input" })
      const { text } = await shell.send({ text: 'echo "home is $HOME on $(uname -n)"\n' })
      return `${shell.id}: ${text.split("\n")[1]}`
    }),
  )
  console.log(answers.join("\n"))
} finally {
  await yard.close()
}
