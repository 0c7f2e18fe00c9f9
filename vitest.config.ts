import { fileURLToPath } from "node:url"
import { defineConfig } from "vitest/config"
import { embedShellPrograms } from "./scripts/shellPrograms.js"
import tsconfig from "./tsconfig.json" with { type: "json" }

embedShellPrograms()

const alias = Object.entries(tsconfig.compilerOptions.paths).map(([name, [source]]) => ({
  find: new RegExp(`^${name}$`),
  replacement: fileURLToPath(new URL(source, import.meta.url)),
}))

/** Timeouts only catch a hang: no test passes or fails by its speed. */
const project = (name: string, include: Array<string>, exclude: Array<string> = []) => ({
  resolve: { alias },
  test: { name, include, exclude, setupFiles: "test/setup.ts", testTimeout: 120_000, hookTimeout: 300_000 },
})

const tests = "{packages,apps}/*/test"
const system = [`${tests}/**/*.system.test.ts`, "test/**/*.system.test.ts"]
const bunOnly = [`${tests}/**/*.bun.test.ts`]

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      project("node", [`${tests}/**/*.test.ts`, "test/**/*.test.ts"], [...system, ...bunOnly]),
      project("bun", [...bunOnly, "packages/core/test/**/*.test.ts"], system),
      project("system", system),
    ],
  },
})
