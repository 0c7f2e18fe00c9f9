import { fileURLToPath } from "node:url"
import { build } from "esbuild"
import { expect, it } from "vitest"
import { clientSuite } from "./clientSuite.js"

clientSuite()

it("bundles for a browser with nothing of the server or of Effect", async () => {
  const absWorkingDir = fileURLToPath(new URL("../../src/client", import.meta.url))
  const { metafile } = await build({
    absWorkingDir,
    entryPoints: ["index.ts"],
    bundle: true,
    format: "esm",
    write: false,
    metafile: true,
  })
  const outside = Object.keys(metafile.inputs).filter((path) => path.includes("/"))
  expect(outside).toEqual([expect.stringMatching(/\/ws\/browser\.js$/)])
})
