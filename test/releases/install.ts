// Builds 0.1.0 from its commit, and installs it and today's build from their tarballs, each in a project of its own.
import { execFileSync } from "node:child_process"
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { basename, join } from "node:path"
import type { TestProject } from "vitest/node"
import { filesUnder, readManifest, root } from "../../scripts/workspace.js"

const commit = "cfa0f08"
const source = join(root, ".cache/releases", commit)

const run = (cwd: string, command: string, ...args: Array<string>) =>
  execFileSync(command, args, { cwd, env: { ...process.env, CI: "true" }, maxBuffer: 2 ** 28, stdio: "pipe" })

/** Packs what is already built. */
const pack = (cwd: string, tarball: string) =>
  run(cwd, "npx", "-y", "pnpm@10", "--config.ignore-scripts=true", "pack", "--out", tarball)

const buildRelease = (tarball: string) => {
  try {
    run(root, "git", "cat-file", "-e", commit)
  } catch {
    throw new Error(`This clone lacks commit ${commit}, which is 0.1.0. Get it with: git fetch --unshallow`)
  }
  rmSync(source, { recursive: true, force: true })
  mkdirSync(source, { recursive: true })
  execFileSync("tar", ["-x"], { cwd: source, input: run(root, "git", "archive", commit) })
  run(source, "npx", "-y", "pnpm@10", "install", "--frozen-lockfile")
  pack(source, tarball)
}

/** The release's examples, its manual's samples as `PAGE-N.ts`, and the programs that were written for it here. */
const copyPrograms = (project: string) => {
  cpSync(join(source, "examples"), project, { recursive: true })
  cpSync(join(root, "test/releases/0.1.0/programs"), project, { recursive: true })
  for (const page of [join(source, "README.md"), ...filesUnder(join(source, "docs"), /\.md$/)])
    for (const [index, [, code]] of [...readFileSync(page, "utf8").matchAll(/^```ts\n(.*?)^```/gms)].entries())
      writeFileSync(join(project, `${basename(page, ".md")}-${index + 1}.ts`), code)
}

const install = (project: string, tarball: string) => {
  const { devDependencies } = readManifest(".")
  const tools = ["typescript", "@types/node", "@types/ws", "vitest", "vite"]
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    target: "es2022",
    lib: ["esnext", "dom"],
    types: ["node"],
    skipLibCheck: true,
  }
  mkdirSync(project)
  writeFileSync(join(project, "package.json"), '{ "type": "module" }')
  run(
    project,
    "npm",
    "install",
    "--prefer-offline",
    tarball,
    ...tools.map((name) => `${name}@${devDependencies[name]}`),
  )
  copyPrograms(project)
  const files = readdirSync(project).filter((name) => name.endsWith(".ts"))
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, files }))
  try {
    run(project, "node_modules/.bin/tsc")
  } catch (error) {
    throw new Error(`The programs for 0.1.0 do not compile against ${tarball}:\n${error.stdout}`)
  }
}

export const setup = (tests: TestProject) => {
  // Outside the checkout, where a dependency that was dropped cannot be found by accident.
  const folder = mkdtempSync(join(tmpdir(), "ptyard-releases-"))
  const remove = () => rmSync(folder, { recursive: true })
  const tarballs = { "0.1.0": `${source}.tgz`, today: join(folder, "today.tgz") }
  try {
    if (!existsSync(tarballs["0.1.0"])) buildRelease(tarballs["0.1.0"])
    pack(root, tarballs.today)
    for (const [name, tarball] of Object.entries(tarballs)) install(join(folder, name), tarball)
  } catch (error) {
    remove()
    throw error
  }
  tests.provide("releases", { folder, source })
  return remove
}
