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
  const { inputs } = Object.values(metafile.outputs)[0]!
  const outside = Object.keys(inputs).filter((path) => path.includes("/") && inputs[path]!.bytesInOutput > 0)
  const needed = /\/(ws\/browser\.js|get-east-asian-width\/.*|core\/src\/(limits|screen\/widths)\.ts)$/
  expect(outside).toContainEqual(expect.stringContaining("widths"))
  expect(outside.filter((path) => !needed.test(path))).toEqual([])
})
