import { execFileSync } from "node:child_process"
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join, relative } from "node:path"
import { tools } from "@ptyard/agent"
import * as core from "@ptyard/core"
import { limits, presets } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { parse as parseJsonc } from "jsonc-parser"
import { expect, it } from "vitest"
import { helpOf, listOptions } from "../apps/cli/src/arguments.js"
import { parse } from "../apps/cli/src/Command.js"
import { driverOptions } from "../apps/cli/src/drivers.js"
import { namedCommands } from "../apps/cli/src/named/index.js"
import { projectOption } from "../apps/cli/src/named/NamedCommand.js"
import { waitFlags } from "../apps/cli/src/named/waitFlags.js"
import { servingOptions } from "../apps/cli/src/serving.js"
import { subcommands } from "../apps/cli/src/subcommands.js"
import { packages, root } from "../scripts/workspace.js"
import { inCheckout, pages, samples } from "./manual.js"
import { tsc } from "./tsc.js"

const commands = {
  ...namedCommands,
  ...Object.fromEntries(
    await Promise.all(Object.entries(subcommands).map(async ([name, [, load]]) => [name, (await load()).command])),
  ),
}

it("has TypeScript samples that type-check", async () => {
  const folder = join(root, ".cache/samples")
  rmSync(folder, { recursive: true, force: true })
  mkdirSync(folder, { recursive: true })
  for (const { name, code } of samples("ts")) writeFileSync(join(folder, `${name}.ts`), inCheckout(code))
  const config = { extends: "../../tsconfig.json", compilerOptions: { noUnusedLocals: false }, include: ["."] }
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config))
  expect(await tsc(folder)).toEqual({ stdout: "", status: 0 })
})

it.each(samples("jsonc?"))("has valid JSON in $name", ({ code }) => {
  const errors = []
  parseJsonc(code, errors, { allowTrailingComma: true })
  expect(errors).toEqual([])
})

it.each(samples("sh"))("has commands in $name that the shell, pnpm and ptyard accept", ({ code }) => {
  execFileSync("sh", ["-n"], { input: code })
  const { scripts } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"))
  for (const [, script] of code.matchAll(/pnpm(?:@10)? (?!add|install|exec|pack)([\w:]+)/g))
    expect(scripts).toHaveProperty([script])
  for (const [, name, rest] of code
    .replaceAll("\\\n", "")
    .matchAll(/(?<![\w/@-])ptyard ([a-z]+)((?:'[^']*'|"[^"]*"|[^\n#|&)>'"])*)/g)) {
    const words = rest.match(/(?:'[^']*'|"[^"]*"|\S)+/g) ?? []
    expect(Effect.runSync(Effect.either(parse(commands[name], words)))._tag, `${name}${rest}`).toBe("Right")
  }
})

it("shows only calls of the agent tools that have those arguments", () => {
  const calls = pages.flatMap(({ text }) => [...text.matchAll(/^(pty_\w+) ({.*})$/gm)])
  expect(calls).not.toEqual([])
  for (const [, name, json] of calls) {
    const { properties } = tools.find((tool) => tool.name === name).inputSchema
    expect(Object.keys(properties)).toEqual(expect.arrayContaining(Object.keys(JSON.parse(json))))
  }
})

const withoutCode = (text: string) => text.replace(/```.*?```/gs, "")

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (path: string) =>
  [...withoutCode(readFileSync(path, "utf8")).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  )

it.each(pages)("has links that lead to a file and a heading in $path", ({ path, text }) => {
  const broken = [...withoutCode(text).matchAll(/]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
    const target = file === "" ? path : join(dirname(path), file)
    return !existsSync(target) || (anchor !== "" && !anchorsOf(target).includes(anchor))
  })
  expect(broken.map(([link]) => link)).toEqual([])
})

it("lists every page in the README", () => {
  const unlisted = pages.slice(1).filter(({ path }) => !pages[0].text.includes(`](${relative(root, path)})`))
  expect(unlisted.map(({ path }) => path)).toEqual([])
})

it("names in docs/architecture.md every package, and only files of core that exist", () => {
  const text = readFileSync(join(root, "docs/architecture.md"), "utf8")
  expect(packages.filter(({ name }) => !new RegExp(`^\\| .*[\`/]${name}\`.* \\|`, "m").test(text))).toEqual([])
  const named = [...text.matchAll(/`(?!scripts\/)([\w/]+\.ts)`/g)].map(([, file]) => file)
  expect(named).toContain("registry/spawn.ts")
  expect(named.filter((file) => !existsSync(join(root, "packages/core/src", file)))).toEqual([])
})

it("shows in the README the example that is run", () =>
  expect(readFileSync(join(root, "examples/embed-promises.ts"), "utf8")).toContain(samples("ts")[0].code))

it("gives every subcommand's help in docs/cli.md, with the options that several share listed once", async () => {
  const path = join(root, "docs/cli.md")
  const [introduction] = readFileSync(path, "utf8").split("\n## ptyard ")
  const without = (options, ...others) =>
    Object.fromEntries(Object.entries(options).filter(([name]) => !others.some((other) => name in other)))
  const groups = Object.entries({
    Wait: without(waitFlags, projectOption, { whole: true }),
    Project: projectOption,
    Server: without(servingOptions, driverOptions),
    Driver: driverOptions,
  })
  const sections = Object.entries(commands).map(([name, command]) => {
    const shared = groups.filter(([, group]) => Object.keys(group).every((key) => command.options[key] === group[key]))
    const options = without(command.options, ...shared.map(([, group]) => group))
    const links = shared.map(([title]) => `[${title.toLowerCase()}](#${title.toLowerCase()}-options)`)
    const more = links.length === 0 ? "" : `\nShared options: ${links.join(", ")}.\n`
    return `\n## ptyard ${name}\n\n\`\`\`text\n${helpOf({ ...command, options })}\`\`\`\n${more}`
  })
  const lists = groups.map(([title, group]) => `\n## ${title} options\n\n\`\`\`text\n${listOptions(group)}\n\`\`\`\n`)
  await expect([introduction, ...sections, ...lists].join("")).toMatchFileSnapshot(path)
})

it("gives every error and every limit in docs/errors.md, and every rule in docs/library.md", () => {
  const page = (name) => pages.find(({ path }) => path.endsWith(name)).text
  for (const name of Object.keys(core).filter((name) => name.endsWith("Error")))
    expect(page("errors.md")).toContain(`| \`${name}\` |`)
  for (const [name, value] of Object.entries(limits))
    expect(page("errors.md")).toContain(`| \`${name}\` | ${value.toLocaleString("en")} |`)
  for (const rule of Object.keys(presets.default)) {
    const shown = (value) =>
      typeof value === "number"
        ? value.toLocaleString("en")
        : typeof value === "object"
          ? Object.values(value).join("×")
          : value
    const row = page("library.md")
      .split("\n## Rules\n")[1]
      .split("\n")
      .find((line) => line.startsWith(`| \`${rule}\` |`))
    expect(row?.split(" | ").slice(1, 5)).toEqual(
      Object.values(presets).map((preset) => expect.stringContaining(String(shown(preset[rule])))),
    )
  }
})
