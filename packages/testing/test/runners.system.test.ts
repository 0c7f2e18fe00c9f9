// Each runner for real, in a user's project with the built package. vitest's fixture is in fixture.system.test.ts.
import { execFile, spawnSync } from "node:child_process"
import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { stripVTControlCharacters } from "node:util"
import { afterAll, expect, test } from "vitest"
import { makeProject } from "../../../bench/cliTests/project.js"
import { peer } from "../../../scripts/peers.js"
import { root } from "../../../scripts/workspace.js"
import { isLong } from "../../../test/long.js"

const project = makeProject()
afterAll(() => rmSync(project, { recursive: true }))
symlinkSync(join(peer("playwright"), "../../@playwright"), join(project, "node_modules/@playwright"))

const names = "{ expectTerminal, matchers, withTerminals }"
const required = `const ${names} = require("ptyard/testing/matchers")`
const imported = `import ${names} from "ptyard/testing/matchers"`

const runners = {
  jest: {
    command: [peer("jest"), "--testTimeout=60000", '--fakeTimers={"enableGlobally":true}', "--transform={}"],
    preamble: `${required}; expect.extend(matchers)`,
    file: "cli.test.js",
  },
  "node:test": {
    command: [process.execPath, "--test", "--test-reporter=spec"],
    preamble: `${imported}; import { mock, test } from "node:test"; const expect = expectTerminal; mock.timers.enable()`,
    file: "cli.test.mjs",
  },
  bun: {
    command: [join(root, "node_modules/.bin/bun"), "test", "--timeout=60000"],
    preamble: `${imported}; import { beforeEach, expect, jest, test } from "bun:test"; expect.extend(matchers); beforeEach(() => jest.useFakeTimers())`,
    file: "cli.test.ts",
  },
  playwright: {
    command: [peer("playwright"), "test", "--timeout=60000"],
    preamble: `${imported}; import { expect as base, test } from "@playwright/test"; const expect = base.extend(matchers)`,
    file: "cli.spec.ts",
  },
}

const tests = String.raw`
const greeter = { command: "sh", args: ["-c", 'printf "Name? "; read name; echo "Hello, $name"; read _'] }
const patient = { timeoutMs: 50_000 }
test("greets", () => withTerminals("greets", async (yard) => {
  const cli = await yard.spawn(greeter)
  await expect(cli).toShow("Name?", patient)
  await cli.send({ text: "Ada\n" }, { until: "idle", idleMs: 20 })
  await expect(cli).toShow("Hello, Ada", patient)
  await expect(cli).not.toShow("Goodbye")
  await expect(cli).toMatchScreen("greeted", patient)
  const styled = "\\033[1;31m2 failed\\033[m in 31 ms\\n\\n\\033[4;38;5;208;48;2;1;2;3m日本\\033[0;2;7m ‹é›\\033[m"
  await expect(await yard.spawn({ command: "printf", args: [styled] })).toMatchScreen("1", { styles: true, mask: [/\d+ ms/], ...patient })
}, patient))
test("waves", () => withTerminals("waves", async (yard) => {
  const cli = await yard.spawn(greeter)
  await cli.expect({ until: "input" })
  await expect(cli).toShow("Goodbye", { timeoutMs: 100 })
}, patient))
`

/** Runs a runner on a test file, in a new folder. */
const run = (name: keyof typeof runners, folderName: string, text: string, before = (_folder: string) => {}) => {
  const { command, preamble, file } = runners[name]
  const folder = join(project, folderName.replace(":", "-"))
  mkdirSync(folder)
  // With no tsconfig.json of their own, bun and Playwright would follow the checkout's to our sources.
  for (const config of ["package.json", "tsconfig.json"]) writeFileSync(join(folder, config), "{}")
  writeFileSync(join(folder, file), preamble + text)
  before(folder)
  return new Promise<{ printed: string; status: unknown; read: (path: string) => string }>((resolve) =>
    execFile(command[0], command.slice(1), { cwd: folder, env: { PATH: process.env.PATH } }, (error, ...printed) =>
      resolve({
        printed: stripVTControlCharacters(printed.join("")),
        status: error?.code,
        read: (path) => readFileSync(join(folder, path), "utf8"),
      }),
    ),
  )
}

test.each(Object.keys(runners))("in %s, one test passes, and one fails with its screen and a trace", async (name) => {
  const screens = `__screens__/${runners[name].file}`
  const { printed, status, read } = await run(name, name, tests, (folder) =>
    cpSync(join(root, "test/releases/__screens__/stored.test.ts"), join(folder, screens), { recursive: true }),
  )
  expect(status, printed).toBe(1)
  expect(printed).toMatch(/1 pass|pass 1/)
  expect(printed).toMatch(/1 fail|fail 1/)
  expect(read(`${screens}/greeted.txt`)).toBe("Name? Ada\nHello, Ada\n")
  expect(printed).toMatch(
    /Expected the screen to show "Goodbye", but time ran out\. The program is waiting for input\. The screen:\n *│ Name\?\n/,
  )
  const trace = read(/Trace: (test-results\/cli-waves-\w+\/trace.html)/.exec(printed)![1])
  expect(trace).toContain(`"place":"${runners[name].file}:17"`)
  expect(trace).toContain('"because":"blocked-read"')
})

test("in jest, a failure that comes after the runner's own time limit still has its trace, and jest its report", async () => {
  // The first registry loads its code, which jest would refuse once the test is over.
  const late = `
    beforeAll(() => withTerminals("loads", (yard) => yard.spawn({ command: "cat" })))
    test("late", () => withTerminals("late", async (yard) => {
      await yard.spawn({ command: "cat" })
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1_000)
      throw new Error("too late")
    }), 1_000)`
  const { printed, read } = await run("jest", "jest-late", late)
  expect(printed).toMatch(/Tests: +1 failed/)
  expect(printed).not.toContain("RangeError")
  expect(read(/Trace: (.*)/.exec(printed)![1])).toContain("spawn")
})

test.runIf(isLong).each([
  ["jest", "", ", 6_000"],
  ["bun", "", ", 3_000"],
  ["playwright", "test.setTimeout(3_000)", ""],
])("in %s, a test that hangs past the runner's own time limit leaves a trace", async (name, setting, argument) => {
  const hanging = `
    ${setting}
    test("hangs", () => withTerminals("hangs", async (yard) => (await yard.spawn({ command: "cat" })).exit())${argument})`
  const { printed, read } = await run(name, `${name}-hangs`, hanging)
  expect(printed).toContain("The test ran out of time in exit(…).")
  expect(read(/Trace: (.*)/.exec(printed)![1])).toContain('"state":"unfinished"')
})

test.runIf(isLong).each([
  ["vitest 5", 'import { expect } from "ptyard/testing/vitest"', [], "mts"],
  ["@types/jest", "expect.extend(matchers)", ["jest"], "cts"],
  ["@jest/globals", 'import { expect } from "@jest/globals"; expect.extend(matchers)', [], "cts"],
  ["bun", 'import { expect } from "bun:test"; expect.extend(matchers)', ["bun"], "mts"],
  ["Playwright", 'import { expect as base } from "@playwright/test"; const expect = base.extend(matchers)', [], "cts"],
])("%s knows the matchers' types, with no error in ours", (name, preamble, types, extension) => {
  const folder = join(project, `types-${name.replace(/\W/g, "")}`)
  cpSync(join(project, "node_modules/ptyard"), join(folder, "node_modules/ptyard"), { recursive: true })
  for (const one of ["vitest", "expect", "@jest", "@types", "@playwright"])
    symlinkSync(join(peer("runnersTypes"), one), join(folder, "node_modules", one))
  const source = `import { matchers, withTerminals } from "ptyard/testing/matchers"; ${preamble}
    void [matchers, withTerminals("types", async (yard) => {
      await expect(await yard.spawn()).not.toShow("x", { foreground: "red" })
      // @ts-expect-error
      await expect(await yard.spawn()).toExitWith("soon")
    })]`
  writeFileSync(join(folder, `test.${extension}`), source)
  const compilerOptions = {
    module: "nodenext",
    strict: true,
    noEmit: true,
    skipLibCheck: false,
    types: ["node", ...types],
  }
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }))
  const { stdout } = spawnSync(join(root, "node_modules/.bin/tsc"), ["-p", "."], { cwd: folder, encoding: "utf8" })
  // A runner's own declarations may have errors of their own.
  expect(stdout.split("\n").filter((line) => /^(test\.|node_modules\/ptyard|error)|TS2428/.test(line))).toEqual([])
})
