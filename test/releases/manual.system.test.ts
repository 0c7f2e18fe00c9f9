// The first promise. last/ has what the last release's manual shows, and test/samples.system.test.ts runs its samples.
import { readFileSync } from "node:fs"
import { join } from "node:path"
import * as OpenApi from "@effect/platform/OpenApi"
import { PtyApi } from "@ptyard/server"
import { expect, it } from "vitest"
import { root } from "../../scripts/workspace.js"
import samples from "./last/samples.json" with { type: "json" }
import { argumentsIn, complaintsOf, optionsIn, programNaming, routesIn } from "./promised.js"

const read = (path: string) => readFileSync(join(root, path), "utf8")
const kept = (name: string) => read(`test/releases/last/${name}.txt`).trimEnd().split("\n")
const lost = (name: string, today: Array<string>) => kept(name).filter((line) => !today.includes(line))

it("compiles its samples and has its names in the built package, and would notice one that went", async () => {
  const programs = {
    ...samples,
    names: programNaming(kept("names")),
    gone: programNaming(["ptyard gone", "Session gone"]),
  }
  // With no paths, `ptyard` is the built package.
  const config = { extends: "../../tsconfig.json", compilerOptions: { paths: {} } }
  expect(await complaintsOf("last-release", programs, config)).toEqual([
    expect.stringMatching(/^gone\.ts\(1,/),
    expect.stringMatching(/^gone\.ts\(2,/),
  ])
})

// Other tests hold these two pages to the code.
it("takes its commands and options", () => expect(lost("options", optionsIn(read("docs/cli.md")))).toEqual([]))

it("takes its tools and arguments", () => expect(lost("arguments", argumentsIn(read("docs/tools.md")))).toEqual([]))

it("has its routes", () => {
  const routes = Object.entries(OpenApi.fromApi(PtyApi).paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `\`${method.toUpperCase()} ${path}`),
  )
  expect(lost("routes", routesIn(routes.join("\n")))).toEqual([])
})
