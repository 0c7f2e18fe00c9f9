import { exec, execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs"
import { basename, join } from "node:path"
import { createInterface } from "node:readline"
import { promisify } from "node:util"
import { conformanceCases } from "@ptyard/testing"
import { publint } from "publint"
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest"
import { listProc, tryReadProc } from "../packages/posix/src/processes/procFiles.js"
import { follow } from "../packages/posix/test/processes.js"
import { online } from "../scripts/peers.js"
import { filesUnder, packages, readManifest, root } from "../scripts/workspace.js"
import { isLong } from "./long.js"
import { newUser } from "./user.js"

vi.setConfig({ testTimeout: 900_000, hookTimeout: 900_000 })

const user = newUser()
afterAll(user.remove)

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8" })
const inCheckout = async (line) => (await promisify(exec)(line, { cwd: root, env: online })).stdout
const published = [{ name: "", folder: "." }, ...packages]
const source = (path) => readFileSync(join(root, path), "utf8")
const { version, devDependencies } = JSON.parse(source("package.json"))
const [mainJob] = /(?<=^npx -y pnpm@10 )ptyard run .*/m.exec(source("README.md"))
const examples = Object.fromEntries(
  readdirSync(join(root, "examples"))
    .filter((name) => name.endsWith(".ts"))
    .map((name) => [name, source(`examples/${name}`)]),
)

const repository = join(user.home, "repository")
const tarball = (name) => join(user.home, `${["ptyard", name].filter(Boolean).join("-")}-${version}.tgz`)

beforeAll(async () => {
  // What a clone would have if the working tree were committed now.
  for (const path of run(root, "git", "ls-files", "-coz", "--exclude-standard").split("\0"))
    if (path !== "" && existsSync(join(root, path))) cpSync(join(root, path), join(repository, path))
  user.own(repository)
  await user.sh(
    repository,
    "git init -q && git add . && git -c user.name=user -c user.email=user@localhost commit -qm all",
  )
})

/** Starts the installed command, and gives its lines of output. */
const start = (cwd, ...args) => {
  const child = spawn("node_modules/.bin/ptyard", args, {
    ...user.spawnOptions(cwd),
    stdio: ["pipe", "pipe", "inherit"],
  })
  const exited = once(child, "exit")
  onTestFinished(async () => void (await Promise.all([child.kill(), exited])))
  return { child, lines: createInterface(child.stdout) }
}

const [fromGit, fromTarball] = [user.folder("from git"), user.folder("from the tarball")]

it("npm installs from a git URL, with nothing but Node and an empty cache", () =>
  user.sh(fromGit, `npm install git+file://${repository}`))

// CI is itself a fresh clone that installs and builds, so only the long run makes a second, with no compiler at hand.
it("a clone runs the README's main job", async () => {
  const [line, clone] = [`npx -y pnpm@10 ${mainJob}`, join(user.home, "clone")]
  if (isLong) await user.sh(user.home, `git clone -q ${repository} ${clone}`)
  expect(await (isLong ? user.sh(clone, line) : inCheckout(line))).toContain("\n> 6*7\n42\n")
})

describe("the checkout", () => {
  // The only script is the build, which has been run.
  it("packs", async () => {
    const all = "--recursive --include-workspace-root --config.ignore-scripts=true"
    await inCheckout(`npx -y pnpm@10 ${all} pack --pack-destination ${user.home}`)
    for (const { name } of published) user.own(tarball(name))
  })

  it.each(published)("packs $folder as publint and are-the-types-wrong would have it", async ({ name }) => {
    const pack = { tarball: new Uint8Array(readFileSync(tarball(name))).buffer }
    expect((await publint({ pack, level: "warning" })).messages).toEqual([])
    expect(run(user.home, "tar", "-tzf", tarball(name))).toContain("package/LICENSE")
    // One build lays out all the separate packages, so CI takes core for the rest.
    if (isLong || ["", "core", "node-pty"].includes(name))
      await inCheckout(`node_modules/.bin/attw --profile esm-only ${tarball(name)}`)
  })
})

// An install from git packs the same tarball, but is built with the newest dependencies that fit.
const installs = [["a git URL", fromGit], ...(isLong ? [["the tarball", fromTarball]] : [])]
if (isLong) it("npm installs the tarball", () => user.sh(fromTarball, `npm install ${tarball("")}`))

describe.each(installs)("installed from %s", (_, project) => {
  it.each(["node-pty", "script"])("runs the main job on %s", async (driver) =>
    expect(await user.sh(project, `npx ${mainJob.replace("run", `run --driver ${driver}`)}`)).toContain("\n42\n"),
  )

  it("keeps a named terminal, and draws it as a PNG", async () => {
    const ptyard = (line) => user.sh(project, `PTYARD_HOME=~/daemon node_modules/.bin/ptyard ${line}`)
    onTestFinished(async () => void (await ptyard("daemon stop --force")))
    await ptyard("start repl --until input -- node")
    expect(await ptyard("send repl '6 * 7'")).toContain("\n42\n")
    await ptyard("screen repl --format png > repl.png")
    expect(readFileSync(join(project, "repl.png"), "latin1")).toMatch(/^\x89PNG/)
  })

  it("serves the web page", async () => {
    for await (const line of start(project, "web", "--port", "0").lines) {
      const [link] = /http:\S+#\S+/.exec(line) ?? []
      if (link === undefined) continue
      const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(link)).text())
      return expect(await (await fetch(new URL(script, link))).text()).toContain("xterm")
    }
    expect.unreachable("no link was printed")
  })

  it("serves MCP", async () => {
    const { child, lines } = start(project, "mcp")
    const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
    const next = async () => JSON.parse((await once(lines, "line"))[0])
    send({
      id: 1,
      method: "initialize",
      params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } },
    })
    await next()
    send({ method: "notifications/initialized" })
    send({
      id: 2,
      method: "tools/call",
      params: { name: "pty_spawn", arguments: { command: "expr", args: ["6", "*", "7"], until: "exit" } },
    })
    expect((await next()).result.content[0].text).toContain("\n42\n")
  })
})

describe.each(installs)("the package from %s", (_, folder) => {
  const entries = Object.keys(readManifest(".").exports)
    .filter((entry) => !entry.endsWith(".json"))
    .map((entry) => `ptyard${entry.slice(1)}`)
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    target: "es2022",
    lib: ["esnext", "dom"],
    types: ["node"],
    outDir: ".",
  }
  const project = user.folder(basename(folder), {
    ...examples,
    "entries.ts": entries.map((entry, index) => `export * as entry${index} from "${entry}"\n`).join(""),
    "tsconfig.json": JSON.stringify({
      compilerOptions: { ...compilerOptions, skipLibCheck: true },
      include: ["*.ts"],
      exclude: [],
    }),
  })

  it("has entry points that type-check strictly, load, and share one core", async () => {
    const tools = ["typescript", "@types/node", "@types/ws", "vitest", "vite"].map(
      (name) => `'${name}@${devDependencies[name]}'`,
    )
    await user.sh(project, `npm install ${tools.join(" ")} && npx tsc -p .`)
    for (const example of ["embed-effect", "embed-promises", "agent-host"])
      expect(await user.sh(project, `node ${example}.js`)).toContain("42")
    // The vitest adapter loads only inside vitest.
    const loadable = JSON.stringify(entries.filter((entry) => !entry.endsWith("/vitest")))
    const program = `const [all, core] = [${loadable}, await import("ptyard/core")]
      for (const entry of all) await import(entry)
      console.log(core.SpawnError === (await import("ptyard")).SpawnError)`
    expect(await user.sh(project, `node --input-type=module -e '${program}'`)).toBe("true\n")
  })

  it("gives vitest its fixture and matchers", async () => {
    user.folder(`${basename(folder)}/cli`, {
      "red.test.js": String.raw`import { expect, test } from "ptyard/testing/vitest"
        test("it is red", async ({ yard }) => {
          const cli = await yard.spawn({ command: "printf", args: ["\\033[31mstop"] })
          await expect(cli).toShow("stop", { foreground: "red" })
          await expect(cli).toExitWith(0)
        })`,
    })
    expect(await user.sh(project, "NO_COLOR=1 npx vitest run cli/red")).toMatch(/Tests +1 passed/)
  })
})

describe("the separate packages", () => {
  const scoped = (program) => program.replaceAll('"ptyard/', '"@ptyard/')
  const install = (project, ...names) => user.sh(project, `npm install ${names.map(tarball).join(" ")}`)

  it("run a program on core and driver-script, with no native code", async () => {
    const program = scoped(examples["embed-effect.ts"])
      .replace("driver-node-pty", "driver-script")
      .replaceAll("NodePtyDriver", "ScriptDriver")
    const project = user.folder("pure", { "main.js": program })
    await install(project, "core", "posix", "driver-script")
    expect(await user.sh(project, "node main.js")).toContain("42")
    expect(filesUnder(project, /\.node$|binding\.gyp$/)).toEqual([])
  })

  it("take a dependency's node-pty's place, by one override", async () => {
    const dependency = user.folder("dependency", {
      "package.json": JSON.stringify({ name: "dependency", version: "1.0.0", dependencies: { "node-pty": "^1.0.0" } }),
      "index.js": 'module.exports = require("node-pty")',
    })
    await user.sh(dependency, "npm pack")
    const project = user.folder("overridden", {
      "package.json": JSON.stringify({
        dependencies: { dependency: `file:${dependency}/dependency-1.0.0.tgz` },
        overrides: { "node-pty": `file:${tarball("node-pty")}` },
      }),
      "main.js": `const pty = require("dependency")
        const { master, slave } = pty.open({})
        master.once("data", (text) => [console.log(text), master.destroy(), slave.destroy()])
        slave.write("opened by host=" + process.pid)
        pty.spawn("sh", ["-c", "trap '' HUP; setsid sleep 600 & echo job=$! $PTYARD_MARK"]).pipe(process.stdout, { end: false })`,
    })
    await user.sh(project, "npm install")
    const output = await user.sh(project, "node main.js")
    const processes = follow({ job: Number(/job=(\d+) \w+/.exec(output)[1]) })
    expect(output).toContain("opened")
    const installed = readdirSync(join(project, "node_modules")).filter((name) => !/^\.|koffi|koromix/.test(name))
    expect(installed).toEqual(["dependency", "node-addon-api", "node-pty", "node-pty-original"])
    const megabytes = (folder) => Number.parseInt(run(project, "du", "-sm", folder), 10)
    expect(megabytes("node_modules") - megabytes("node_modules/node-pty-original")).toBeLessThanOrEqual(5)
    const guardian = `ptyard-guardian\0${/host=(\d+)/.exec(output)[1]}\0`
    await expect
      .poll(() => listProc("").some((pid) => tryReadProc(`${pid}/cmdline`)?.endsWith(guardian)), { timeout: 60_000 })
      .toBe(false)
    expect(processes.alive()).toEqual(["job"])
  })

  it("run the suite on a driver that is written outside, with a line for each case and a total", async () => {
    const project = user.folder("outside", { "driver.ts": scoped(examples["small-driver.ts"]) })
    await install(project, ...packages.map(({ name }) => name))
    await user.sh(project, "npm install tsx")
    const only = isLong ? "" : "line editing"
    const { length } = conformanceCases.filter(({ behaviour }) => behaviour.includes(only))
    const command = `node --import tsx node_modules/.bin/ptyard conformance --driver driver.ts --only='${only}'`
    const lines = (await user.sh(project, command)).trimEnd().split("\n")
    expect(lines.filter((line) => !line.startsWith("pass  "))).toEqual([`${length} passed, 0 failed`])
    expect(lines).toHaveLength(length + 1)
  })
})
