// Asks Node's REPL a question, with Promises.
import { open } from "ptyard"

const yard = await open()
try {
  const repl = await yard.spawn({ command: "node" })
  await repl.wait({ until: "input" })
  const { text } = await repl.send({ text: "6 * 7\n" })
  console.log(text) // "> 6 * 7\n42\n> "
} finally {
  await yard.close()
}
