// CI packs once and installs once, and lends that project the checkout's tools. test/embedders/run.ts installs those too.
import { exec, execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs"
import { dirname, join } from "node:path"
import { createInterface } from "node:readline"
import { promisify } from "node:util"
import { conformanceCases } from "@ptyard/testing"
import { build } from "esbuild"
import { publint } from "publint"
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest"
import { listProc, tryReadProc } from "../packages/posix/src/processes/procFiles.js"
import { follow } from "../packages/posix/test/processes.js"
import { online, peer } from "../scripts/peers.js"
import { entries, filesUnder, packages, root } from "../scripts/workspace.js"
import { filesIn, megabytesOf, packAll, programs, tarballIn } from "./embedders/packed.js"
import { isLong, someOf } from "./long.js"
import { newUser } from "./user.js"

vi.setConfig({ testTimeout: 900_000, hookTimeout: 900_000 })

const user = newUser()
afterAll(user.remove)

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8" })
/** Not as the user, who may be unable to read the checkout. */
const asSelf = async (cwd, line, env = process.env) =>
  (
    await promisify(exec)(`${line} 2>&1`, { cwd, env }).catch(({ message, stdout }) => {
      throw new Error(message + stdout)
    })
  ).stdout
const tool = (name) => join(root, "node_modules/.bin", name)
const link = (project, name, target = join(root, "node_modules", name)) => {
  mkdirSync(dirname(join(project, "node_modules", name)), { recursive: true })
  symlinkSync(realpathSync(target), join(project, "node_modules", name))
}

const published = [{ name: "", folder: "." }, ...packages]
const [mainJob] = /(?<=^npx -y pnpm@10 ptyard )run .*/m.exec(readFileSync(join(root, "README.md"), "utf8"))
const examples = filesIn("examples")
const tarball = (name) => tarballIn(user.home, name)

const fromTarball = user.folder("from the tarball", {
  ...examples,
  ...programs,
  "main.js": examples["embed-promises.ts"],
})

beforeAll(async () => {
  await packAll(user.home)
  for (const { name } of published) user.own(tarball(name))
  await user.sh(fromTarball, `npm install ${tarball("")}`)
  const newest = dirname(dirname(peer("newestNode")))
  await asSelf(user.home, `mkdir newest && cd ${newest} && cp -a --parents bin/node lib/*.so* ${user.home}/newest`)
})

it("installs in 90 MB at most", () => expect(megabytesOf(join(fromTarball, "node_modules"))).toBeLessThanOrEqual(90))

it.each(published)(
  "packs $folder as publint and, in the long run, are-the-types-wrong would have it",
  async ({ name }) => {
    const pack = { tarball: new Uint8Array(readFileSync(tarball(name))).buffer }
    expect((await publint({ pack, level: "warning" })).messages).toEqual([])
    expect(run(user.home, "tar", "-tzf", tarball(name))).toContain("package/LICENSE")
    // attw does not see the `default` that esbuild gives CommonJS. The test under jest shows that it is there.
    const rules = "--profile esm-only --ignore-rules false-export-default"
    if (isLong) await asSelf(root, `${tool("attw")} ${tarball(name)} ${rules}`)
  },
)

const fromGit = user.folder("from git", { "main.js": examples["embed-promises.ts"] })

/** A repository with what a clone would have if the working tree were committed now. */
const committed = async (name) => {
  const repository = join(user.home, name)
  for (const path of run(root, "git", "ls-files", "-coz", "--exclude-standard").split("\0"))
    if (path !== "" && existsSync(join(root, path))) cpSync(join(root, path), join(repository, path))
  user.own(repository)
  await user.sh(
    repository,
    "git init -q && git add . && git -c user.name=user -c user.email=user@localhost commit -qm all",
  )
  return repository
}

// It packs the same tarball, but builds it with the newest dependencies that fit.
if (isLong)
  it("npm installs from a git URL, with nothing but Node", async () =>
    void (await user.sh(fromGit, `npm install git+file://${await committed("repository")}`)))

// CI is itself a fresh clone that installs and builds, so only the long run makes a second, with no compiler at hand.
it("a clone runs the README's main job", async () => {
  const line = `npx -y pnpm@10 ptyard ${mainJob}`
  expect(await (isLong ? user.sh(await committed("clone"), line) : asSelf(root, line, online))).toContain(
    "\n> 6*7\n42\n",
  )
})

/** Starts a command, and gives its lines of output. */
const start = (cwd, line) => {
  const child = spawn("/bin/sh", ["-c", `exec ${line}`], {
    ...user.spawnOptions(cwd),
    stdio: ["pipe", "pipe", "inherit"],
  })
  const exited = once(child, "exit")
  onTestFinished(async () => void (await Promise.all([child.kill(), exited])))
  return { child, lines: createInterface(child.stdout) }
}

describe.each([
  ["the tarball", fromTarball, "env"],
  ["the tarball, on the newest Node", fromTarball, 'env PATH="$HOME/newest/bin:$PATH"'],
  ...(isLong ? [["a git URL", fromGit, "env"]] : []),
])("installed from %s", (name, project, env) => {
  const ptyard = `${env} PTYARD_HOME="$HOME/daemon" node_modules/.bin/ptyard`

  it("runs the README's sample", async () => {
    const [version, ...lines] = (await user.sh(project, `${env} node -v && ${env} node main.js`)).split("\n")
    expect(lines).toContain("42")
    if (name.includes("newest")) expect(Number.parseInt(version.slice(1), 10)).toBeGreaterThanOrEqual(26)
  })

  it.each(someOf(["node-pty", "script"], name.includes("newest") ? 2 : 1))("runs the main job on %s", async (driver) =>
    expect(await user.sh(project, `${ptyard} ${mainJob.replace("run", `run --driver ${driver}`)}`)).toContain("\n42\n"),
  )

  it("keeps a named terminal, and draws it as a PNG", async () => {
    const command = (line) => user.sh(project, `${ptyard} ${line}`)
    onTestFinished(async () => void (await command("kill repl").finally(() => command("daemon stop --force"))))
    await command("start repl --until input -- node")
    expect(await command("send repl '6 * 7'")).toContain("\n42\n")
    await command("screen repl --format png > repl.png")
    expect(readFileSync(join(project, "repl.png"), "latin1")).toMatch(/^\x89PNG/)
  })

  it("serves the web page", async () => {
    for await (const line of start(project, `${ptyard} web --port 0`).lines) {
      const [link] = /http:\S+#\S+/.exec(line) ?? []
      if (link === undefined) continue
      const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(link)).text())
      return expect(await (await fetch(new URL(script, link))).text()).toContain("xterm")
    }
    expect.unreachable("no link was printed")
  })

  it("serves MCP", async () => {
    const { child, lines } = start(project, `${ptyard} mcp`)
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

describe("the package from the tarball", () => {
  const project = fromTarball
  const tsc = (cwd, options) =>
    asSelf(cwd, `${tool("tsc")} --strict --target es2022 --lib esnext,dom --types node --skipLibCheck ${options}`)

  const linkPlatform = () => {
    for (const name of ["@effect/platform", "@effect/platform-node"])
      if (!existsSync(join(project, "node_modules", name))) link(project, name)
  }

  beforeAll(() => {
    for (const name of ["@types/node", "express", "vitest"]) link(project, name)
  })

  it("has entry points that load with nothing else installed, and share one core", async () => {
    // The vitest adapter loads only inside vitest, and the server's layers on the user's own platform.
    const loadable = entries.map(({ specifier }) => specifier).filter((entry) => !/\/(vitest|server)$/.test(entry))
    const program = `for (const entry of ${JSON.stringify(loadable)}) await import(entry)
      const { SpawnError } = (await import("node:module")).createRequire(process.cwd() + "/")("ptyard")
      console.log(SpawnError === (await import("ptyard/core")).SpawnError)`
    expect(await user.sh(project, `node --input-type=module -e '${program}'`)).toBe("true\n")
  })

  it("has types that the examples pass, and that CommonJS can import", async () => {
    await tsc(project, "--module node16 --noEmit --skipLibCheck false types.cts")
    linkPlatform()
    link(project, "@types/ws")
    await tsc(project, "--module nodenext --outDir . *.ts")
    for (const example of ["embed-effect", "agent-host"])
      expect(await user.sh(project, `node ${example}.js`)).toContain("42")
  })

  it("puts its routes in the router of the user's own Effect server", async () => {
    linkPlatform()
    expect(await asSelf(project, "node effectServer.mjs")).toBe("42\r\n")
  })

  it("gives vitest its fixture and matchers", async () => {
    user.folder("from the tarball/cli", {
      "red.test.js": String.raw`import { expect, test } from "ptyard/testing/vitest"
        test("it is red", async ({ yard }) => {
          const cli = await yard.spawn({ command: "printf", args: ["\\033[31mstop"] })
          await expect(cli).toShow("stop", { foreground: "red" })
          await expect(cli).toExitWith(0)
        })`,
    })
    expect(await asSelf(project, `NO_COLOR=1 ${tool("vitest")} run --testTimeout 120000 cli/red`)).toMatch(
      /Tests +1 passed/,
    )
  })

  it("loads under jest's default set-up", async () =>
    expect(await asSelf(project, `${peer("jest")} --no-color -i --testTimeout 120000 test.cjs`)).toMatch(
      /Tests: +3 passed/,
    ))

  it("serves terminals in Express", async () =>
    expect(await asSelf(project, "node server.cjs express")).toBe("6\r\n42\r\nexited\n"))

  it("draws a PNG in a bundle, and gives a browser its widths for little", async () => {
    const options = { absWorkingDir: project, bundle: true, logLevel: "error" } as const
    const outfile = join(user.home, "bundle.mjs")
    await build({ ...options, entryPoints: ["picture.mjs"], platform: "node", format: "esm", outfile })
    expect(await user.sh(user.home, "node bundle.mjs")).toBe("script hi PNG\n")
    const stdin = { contents: 'export { widths } from "ptyard/server/client"', resolveDir: project }
    const { outputFiles } = await build({ ...options, stdin, format: "esm", minify: true, write: false })
    expect(outputFiles[0].contents.length).toBeLessThan(10_000)
  })

  it("works in a project on Effect 4, with its types", async () => {
    const beside = user.folder("effect4", programs)
    link(beside, "effect", join(root, "packages/effect4/node_modules/effect"))
    link(beside, "ptyard", join(project, "node_modules/ptyard"))
    link(beside, "@types/node")
    const unpacked = "node_modules/@ptyard/effect4"
    await asSelf(beside, `mkdir -p ${unpacked} && tar -xzf ${tarball("effect4")} -C ${unpacked} --strip-components=1`)
    await tsc(beside, "--module nodenext --noEmit effect4Types.mts")
    expect(await asSelf(beside, "node effect4.mjs")).toContain("\\n42\\n")
  })
})

describe("the separate packages", () => {
  const scoped = (program) => program.replaceAll('"ptyard/', '"@ptyard/')
  const install = (project, ...names) => user.sh(project, `npm install ${names.map(tarball).join(" ")}`)

  if (isLong)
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
    const megabytes = (folder) => megabytesOf(join(project, folder))
    expect(megabytes("node_modules") - megabytes("node_modules/node-pty-original")).toBeLessThanOrEqual(6)
    const guardian = `ptyard-guardian\0${/host=(\d+)/.exec(output)[1]}\0`
    await expect
      .poll(() => listProc("").some((pid) => tryReadProc(`${pid}/cmdline`)?.endsWith(guardian)), { timeout: 60_000 })
      .toBe(false)
    expect(processes.alive()).toEqual(["job"])
  })

  if (isLong)
    it("run the suite on a driver that is written outside, with a line for each case and a total", async () => {
      const project = user.folder("outside", { "driver.ts": scoped(examples["small-driver.ts"]) })
      await install(project, ...packages.map(({ name }) => name).filter((name) => name !== "effect4"))
      await user.sh(project, "npm install tsx")
      const command = "node --import tsx node_modules/.bin/ptyard conformance --driver driver.ts"
      const lines = (await user.sh(project, command)).trimEnd().split("\n")
      expect(lines.filter((line) => !line.startsWith("pass  "))).toEqual([
        `${conformanceCases.length} passed, 0 failed`,
      ])
      expect(lines).toHaveLength(conformanceCases.length + 1)
    })
})
