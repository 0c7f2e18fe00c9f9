// For bundlers. It has no top-level `await`, which a bundle in CommonJS cannot have.
import { open } from "ptyard"

open().then(async (yard) => {
  const session = await yard.spawn({ command: "echo", args: ["hi"] })
  const { text } = await session.wait()
  const png = Buffer.from(await session.png())
  await yard.close()
  console.log(yard.driver, text, png.toString("latin1", 1, 4))
})
