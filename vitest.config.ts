import { fileURLToPath } from "node:url"
import { defineConfig } from "vitest/config"
import { BaseSequencer, type TestSpecification } from "vitest/node"
import { embedShellPrograms } from "./scripts/shellPrograms.js"
import { isLong } from "./test/long.js"
import tsconfig from "./tsconfig.json" with { type: "json" }

embedShellPrograms()

const alias = Object.entries(tsconfig.compilerOptions.paths).map(([name, [source]]) => ({
  find: new RegExp(`^${name}$`),
  replacement: fileURLToPath(new URL(source, import.meta.url)),
}))

/** Timeouts only catch a hang: no test passes or fails by its speed. */
const project = (name: string, include: Array<string>, exclude: Array<string> = []) => ({
  resolve: { alias },
  test: { name, include, exclude, setupFiles: "test/setup.ts", testTimeout: 300_000, hookTimeout: 300_000 },
})

const tests = "{packages,apps}/*/test"
const system = [`${tests}/**/*.system.test.ts`, "test/**/*.system.test.ts"]
const packaging = ["test/install.system.test.ts"]
const kubectl = [`${tests}/**/*.kubectl.test.ts`]
const release = ["test/**/*.release.test.ts"]
const bunOnly = [`${tests}/**/*.bun.test.ts`]
/** Core has nothing of either runtime, so CI runs under Bun only the files that lean on its codecs, timers and files. */
const coreOnBun = `packages/core/test/**/${isLong ? "*" : "{buffer,lifecycle,recording,streams,styles,wait}"}.test.ts`

/** Files that take far longer than their size says. Started last, they would leave the other workers idle. */
const long = /\/(conformance|ssh|opencode|slowReader|realTerminals|nthOperation|terminal|registry\.property)\.[^/]*$/

class LongFirst extends BaseSequencer {
  override async sort(files: Array<TestSpecification>) {
    const rank = ({ moduleId }: TestSpecification) => (long.test(moduleId) ? 0 : 1)
    return (await super.sort(files)).sort((one, other) => rank(one) - rank(other))
  }
}

export default defineConfig({
  test: {
    // Most tests spend half their time waiting for a program, so two cores keep more than two workers busy.
    maxWorkers: 3,
    // With fewer, the pool ends an idle worker twice, and the run fails with "Terminating worker thread".
    minWorkers: 3,
    // test/setup.ts keeps the files of one worker apart.
    poolOptions: { forks: { isolate: false } },
    sequence: { sequencer: LongFirst },
    globalSetup: "test/globalSetup.ts",
    projects: [
      project("node", [`${tests}/**/*.test.ts`, "test/**/*.test.ts"], [...system, ...bunOnly, ...kubectl, ...release]),
      project("bun", [...bunOnly, coreOnBun], system),
      project("system", system, packaging),
      // The longest file of all needs no peer, so it does not wait for them with the system tests.
      project("packaging", packaging),
      project("kubectl", kubectl),
      project("release", release),
    ],
  },
})
