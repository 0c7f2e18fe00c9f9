// Installs the packed packages beside the real other parties, outside the checkout. After a build, as root:
//   node --import tsx test/embedders/run.ts [WORD…]
// With words, it runs the checks that have one in their names.
import { match } from "node:assert/strict"
import { execFileSync } from "node:child_process"
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { peer } from "../../scripts/peers.js"
import { entries, root } from "../../scripts/workspace.js"
import { samples } from "../manual.js"
import { megabytesOf, packAll, programs, tarballIn } from "./packed.js"
import { askWetty } from "./wetty.js"

const home = mkdtempSync(join(tmpdir(), "ptyard-embedders-"))
const [ptyard, effect4, nodePty] = [tarballIn(home), tarballIn(home, "effect4"), tarballIn(home, "node-pty")]
const tool = (name: string) => join(root, "node_modules/.bin", name)
const sh = (cwd: string, line: string) =>
  execFileSync("sh", ["-c", `exec 2>&1; ${line}`], { cwd, encoding: "utf8", timeout: 600_000 }).trim()

const npm = "npm install --no-audit --no-fund"
const newestNode = () => `PATH=${dirname(peer("newestNode"))}:$PATH`

/** A folder with the programs, in which this line has run once. */
const project = (name: string, install: string, manifest = {}, files = {}): string => {
  const folder = join(home, name)
  if (existsSync(folder)) return folder
  mkdirSync(folder)
  for (const [path, text] of Object.entries({ ...programs, ...files, "package.json": JSON.stringify(manifest) }))
    writeFileSync(join(folder, path), text)
  sh(folder, install)
  return folder
}

const alone = () => project("alone", `${npm} ${ptyard}`)
const withTypes = "typescript@5 @types/node@20"
const withTools = () => project("tools", `${npm} ${ptyard} jest express fastify hono@4 @hono/node-server ${withTypes}`)
const effect3 = "effect@3 @effect/platform@0.97 @effect/platform-node@0.108"
const withEffect4 = () => project("effect4", `${npm} effect ${ptyard} ${effect4} ${withTypes}`)
const tsc = (options: string, file: string) => `npx tsc --noEmit --strict --target es2022 ${options} ${file} && echo ok`

/** Runs a bundle in a folder of its own, where no `node_modules` can be found. */
const apart = (build: string, file: string) => {
  const folder = mkdtempSync(join(home, "bundle-"))
  sh(alone(), `${build} --outfile=${folder}/${file}`)
  return sh(folder, file.endsWith("js") ? `node ${file}` : `./${file}`)
}

/** No install script is run, so nothing is compiled. */
const underWetty = (name: string, install: string, field: (override: object) => object) => () =>
  askWetty(
    project(`wetty-${name}`, `${install} --ignore-scripts`, {
      dependencies: { wetty: "3" },
      ...field({ "node-pty": `file:${nodePty}` }),
    }),
  )

const yarn = "npx -y yarn@1 install --ignore-engines --registry $(npm config get registry)"
const [pnpmLine] = /^pnpm add [^\n#]*?(?= \S+\.tgz)/m.exec(readFileSync(join(root, "docs/platforms.md"), "utf8"))!
const inBubblewrap = samples("ts").find(({ code }) => code.includes("bwrap"))?.code
const passedAll = /\n\d{3} passed, 0 failed$/

/** What each does, and what that must print. */
const checks: Record<string, readonly [() => string | Promise<string>, RegExp]> = {
  "size of the install": [() => `${megabytesOf(join(alone(), "node_modules")).toFixed(1)} MB`, /^[1-8]\d\./],
  "wetty with npm": [underWetty("npm", npm, (overrides) => ({ overrides })), /^42 /],
  "wetty with pnpm": [underWetty("pnpm", "npx -y pnpm@10 install", (overrides) => ({ pnpm: { overrides } })), /^42 /],
  "wetty with yarn": [underWetty("yarn", yarn, (resolutions) => ({ resolutions })), /^42 /],
  jest: [() => sh(withTools(), "npx jest --testTimeout 120000 2>&1 | grep ^Tests"), /3 passed, 3 total/],
  "jest on the newest Node": [
    () => sh(withTools(), `${newestNode()} npx jest --testTimeout 120000 2>&1 | grep ^Tests`),
    /3 passed, 3 total/,
  ],
  "types under commonjs": [
    () => sh(withTools(), `cp types.cts types.ts; ${tsc("--module commonjs", "types.ts")}`),
    /^ok$/,
  ],
  "types under node16": [() => sh(withTools(), tsc("--module node16", "types.cts")), /^ok$/],
  "types by are-the-types-wrong": [
    () => {
      const both = entries.filter(({ hasCommonJs }) => hasCommonJs).map(({ specifier }) => specifier)
      // It cannot see that esbuild's CommonJS has `default` and `__esModule`, as the types say.
      return sh(
        home,
        `${tool("attw")} ${ptyard} --ignore-rules false-export-default --entrypoints ${both.join(" ").replaceAll("ptyard", ".")} && echo ok`,
      )
    },
    /ok$/,
  ],
  ...Object.fromEntries(
    ["express", "fastify", "hono"].map((host) => [
      `server in ${host}`,
      [() => sh(withTools(), `node server.cjs ${host}`), /42\r\nexited$/],
    ]),
  ),
  "server as CommonJS, on the newest Node": [
    () => sh(withTools(), `${newestNode()} node --no-require-module server.cjs express`),
    /42\r\nexited$/,
  ],
  "effect 4": [() => sh(withEffect4(), "node effect4.mjs"), /\\n42\\n/],
  "effect 4's types": [() => sh(withEffect4(), tsc("--module nodenext --skipLibCheck", "effect4Types.mts")), /^ok$/],
  "effect 4 as a driver": [
    () => {
      writeFileSync(join(withEffect4(), "driver.mjs"), 'export { empty as default } from "effect/Layer"')
      return sh(withEffect4(), "npx ptyard conformance --driver driver.mjs || true")
    },
    /is a layer of Effect 4/,
  ],
  "effect 3's own server": [
    () => sh(project("effect3", `${npm} ${ptyard} ${effect3}`), "node effectServer.mjs"),
    /^42$/,
  ],
  "picture in esbuild's CommonJS": [
    () => apart(`${tool("esbuild")} picture.mjs --bundle --platform=node --external:node-pty`, "app.cjs"),
    /^script hi PNG$/,
  ],
  "picture in esbuild's module": [
    () => apart(`${tool("esbuild")} picture.mjs --bundle --platform=node --format=esm`, "app.mjs"),
    /^script hi PNG$/,
  ],
  "picture in bun's executable": [() => apart(`${tool("bun")} build --compile picture.mjs`, "app"), /^bun hi PNG$/],
  "deno's driver": [() => sh(alone(), `${peer("deno")} run -A picture.mjs`), /^script hi PNG$/],
  "deno's conformance": [
    () => sh(alone(), `${peer("deno")} run -A node_modules/ptyard/dist/lib/cli/bin/ptyard.js conformance`),
    passedAll,
  ],
  "pnpm 12": [
    () => {
      const add = pnpmLine.replace("pnpm", `${newestNode()} npx -y pnpm@12`)
      return sh(project("pnpm12", `${add} ${ptyard} && ${add.replace(/ add .*/, " install")}`), "node picture.mjs")
    },
    /^node-pty hi PNG$/,
  ],
  "bubblewrap's conformance": [
    () => {
      peer("bwrap")
      writeFileSync(join(alone(), "sandbox.mjs"), inBubblewrap ?? "")
      return sh(alone(), "npx ptyard conformance --driver ./sandbox.mjs")
    },
    passedAll,
  ],
}

const words = process.argv.slice(2)
try {
  await packAll(home)
  for (const [name, [run, expected]] of Object.entries(checks)) {
    if (words.length > 0 && !words.some((word) => name.includes(word))) continue
    try {
      const printed = await run()
      match(printed, expected)
      console.log(`pass  ${name}: ${printed.split("\n").at(-1)}`)
    } catch (error) {
      process.exitCode = 1
      console.log(`FAIL  ${name}: ${error.message}\n${error.stdout?.replace(/^pass .*\n/gm, "").slice(-2_000) ?? ""}`)
    }
  }
} finally {
  rmSync(home, { recursive: true })
}
