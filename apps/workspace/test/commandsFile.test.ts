import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs"
import { dirname, join } from "node:path"
import { SystemError } from "@effect/platform/Error"
import { FileSystem } from "@effect/platform/FileSystem"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import { type ProjectCommand, readCommands, readJsonFile, saveCommands } from "@ptyard/workspace"
import * as Effect from "effect/Effect"
import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { runs } from "../../../test/long.js"
import { makeProject } from "./project.js"

const run = <A, E>(effect: Effect.Effect<A, E, FileSystem>) =>
  Effect.runPromise(Effect.provide(effect, NodeFileSystem.layer))
const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}.txt`, import.meta.url), "utf8")
const read = (content: string | Uint8Array) => run(readCommands(makeProject(content).root))
const saved = async (content: string | undefined, commands: Array<ProjectCommand>) => {
  const { root, file } = makeProject(content)
  await run(saveCommands(root, commands))
  return readFileSync(file, "utf8")
}

const dev = { name: "dev", command: "npm run dev", cwd: "${pwd}" }
const cafe = { name: "café", command: 'echo "☕"' }
const lint = { name: "lint", command: "biome check" }
const typed = fixture("typed")

const encodings: Record<string, (text: string) => Buffer> = {
  "UTF-8 with a BOM": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16LE with a BOM": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16BE with a BOM": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  CRLF: (text) => Buffer.from(text.replaceAll("\n", "\r\n")),
  CR: (text) => Buffer.from(text.replaceAll("\n", "\r")),
}

describe("reading", () => {
  it.each(["saved-0.1", "pi-harness", "typed"])("reads the stored format %s", async (name) => {
    expect(await read(fixture(name))).toMatchObject({ commands: [dev, cafe], warnings: [], broken: false })
  })

  it.each(Object.entries(encodings))("reads %s as the clean file", async (_, encode) => {
    expect(await read(encode(typed))).toMatchObject({ commands: [dev, cafe], warnings: [] })
  })

  it("reads a bare array, and a null directory as none", async () => {
    expect((await read(JSON.stringify([dev, { ...cafe, cwd: null }]))).commands).toEqual([dev, cafe])
  })

  it.each([undefined, "", "\ufeff", "// later\n", "{}", "[]"])("takes %j for an empty list", async (content) => {
    const { root, file } = makeProject(content)
    expect(await run(readCommands(root))).toEqual({ commands: [], path: file, warnings: [], broken: false })
  })

  it.each([
    ['[\r\n  {"name": "a"\r\n   "command": "b"}]', "line 3, column 4: expected a comma"],
    ["[{“name”: “a”}]", "line 1, column 3: unexpected text; names and strings go in straight double quotes"],
    ['[{"cwd": "C:\\work"}]', "line 1, column 10: this string has an unknown escape"],
    ['{"commands": [', "line 1, column 15: expected a closing ]"],
    ['{\n"commands": {"dev": "x"}}', "line 2, column 13: expected a list of commands"],
    [Buffer.from('[\n{"name": "café"}]', "latin1"), "line 2, column 14: this character is not UTF-8"],
    [Buffer.from("[]", "utf16le"), "line 1, column 2: this character is not UTF-8, or UTF-16 after a byte order mark"],
    ["[".repeat(200_000), "nested too deeply"],
    [`{"commands": [{"cwd": ${"[".repeat(200_000)}`, "column 1020: commands.cwd is nested too deeply"],
    [" ".repeat(1_048_577), "larger than 1048576 bytes"],
  ])("says where and why a file is broken (%#)", async (content, cause) => {
    expect(await read(content)).toMatchObject({
      commands: [],
      broken: true,
      warnings: [expect.stringContaining(cause)],
    })
  })

  it("says so when the path is a folder", async () => {
    const { root, file } = makeProject()
    mkdirSync(file, { recursive: true })
    expect((await run(readCommands(root))).warnings).toEqual([`${file}: this is not a regular file.`])
  })

  it("warns of a file with keys but no list", async () => {
    expect((await read('{"Commands": []}')).warnings).toEqual([expect.stringContaining('has no "commands" list')])
  })

  it("skips each bad entry with a warning that names it", async () => {
    const entries = [{ name: "a" }, dev, 7, { name: "b", command: ["x"] }, { name: " ", command: "x" }, dev]
    const { commands, warnings, broken } = await read(
      `[\n${entries.map((entry) => JSON.stringify(entry)).join(",\n")}]`,
    )
    expect({ commands, broken }).toEqual({ commands: [dev], broken: false })
    expect(warnings.map((warning) => warning.replace(/^.*json, /, ""))).toEqual([
      'line 2, column 1: entry 1 ("a") is skipped: "command" is missing.',
      'line 4, column 1: entry 3 is skipped: it must be an object with "name" and "command".',
      'line 5, column 1: entry 4 ("b") is skipped: "command" must be text.',
      'line 6, column 1: entry 5 (" ") is skipped: "name" is empty.',
      'line 7, column 1: entry 6 ("dev") is skipped: an earlier command has that name.',
    ])
  })

  it.each([".", "..", "\ud800"])("skips a command named %j, which no URL can address, and saves none", async (name) => {
    const warnings = [expect.stringContaining('"name" cannot be part of a URL')]
    expect(await read(JSON.stringify([{ ...dev, name }, lint]))).toMatchObject({ commands: [lint], warnings })
    await expect(saved(undefined, [{ ...dev, name }])).rejects.toThrow("URL")
  })

  it("reads any JSON file in the same way", async () => {
    const { file, root } = makeProject('\ufeff{"server": {"pty": true,}} // on\r\n')
    expect(await run(readJsonFile(file))).toEqual({ server: { pty: true } })
    expect(await run(readJsonFile(join(root, "none.json")))).toBeUndefined()
  })
})

describe("saving", () => {
  it("creates the folder, and writes the stored format", async () => {
    expect(await saved(undefined, [dev, cafe])).toBe(fixture("saved-0.1"))
  })

  it("changes nothing when nothing has changed", async () => {
    expect(await saved(typed, [dev, cafe])).toBe(typed)
  })

  it("changes only the value that was edited, also in a rename", async () => {
    expect(await saved(typed, [{ ...dev, name: "serve" }, cafe])).toBe(typed.replace('"dev"', '"serve"'))
    expect(await saved(typed, [{ name: "dev", command: dev.command }, cafe])).toBe(typed.replace(/.*"cwd".*\n/, ""))
  })

  it("moves an entry with its comments and unknown keys", async () => {
    const cafeLines = /.*A break.*\n.*\n/.exec(typed)![0]
    const moved = typed.replace(cafeLines, "").replace("    // Needs", `${cafeLines}    // Needs`)
    expect(await saved(typed, [cafe, dev])).toBe(moved)
  })

  it("keeps the comments around a removed entry", async () => {
    expect(await saved(typed, [dev])).toBe(typed.replace(/.*"café".*\n/, ""))
  })

  it("keeps an entry that it skipped, and a bare array bare", async () => {
    expect(JSON.parse(await saved('[{"name": "todo"}]', [lint]))).toEqual([{ name: "todo" }, lint])
  })

  it("keeps a second entry of one name behind the first", async () => {
    const second = { ...dev, command: "make" }
    expect(JSON.parse(await saved(JSON.stringify([dev, second, lint]), [lint, cafe, dev]))).toEqual([
      lint,
      cafe,
      dev,
      second,
    ])
  })

  it("removes a second entry of one name with the first, and renames it with the first", async () => {
    const second = { ...dev, command: "make", icon: 1 }
    const content = JSON.stringify([dev, second, lint])
    expect(JSON.parse(await saved(content, [lint]))).toEqual([lint])
    const serve = { ...dev, name: "serve" }
    expect(JSON.parse(await saved(content, [serve, lint]))).toEqual([serve, lint, { ...second, name: "serve" }])
  })

  it("adds the list to a file that has none", async () => {
    expect(JSON.parse(await saved('{"version": 2}', [lint]))).toEqual({ version: 2, commands: [lint] })
    expect(await saved("// later", [dev, cafe])).toBe(`// later\n${fixture("saved-0.1")}`)
  })

  it.each(Object.entries(encodings))("keeps %s", async (_, encode) => {
    const { root, file } = makeProject(encode(typed))
    await run(saveCommands(root, [dev, cafe, lint]))
    expect(readFileSync(file)).toEqual(encode(await saved(typed, [dev, cafe, lint])))
  })

  it("reads back what was saved, and keeps every comment between entries, whatever the layout", async () => {
    const { root, file } = makeProject("")
    const command = fc.record(
      {
        name: fc.constantFrom(..."abcde"),
        command: fc.constantFrom("x", 'y, "]" // z'),
        cwd: fc.constantFrom("", "sub"),
      },
      { requiredKeys: ["name", "command"], noNullPrototype: true },
    )
    const gap = fc
      .array(fc.constantFrom(" ", "\n", "\r\n", "/* keep,\n */", "// keep ]\n"), { maxLength: 3 })
      .map((parts) => parts.join(""))
    const entry = fc.tuple(gap, fc.oneof(command, fc.constant({ name: "a" })), fc.constantFrom(0, 2), gap)
    const list = fc.tuple(fc.array(entry, { maxLength: 5 }), fc.boolean(), gap).map(([entries, comma, end]) => {
      const texts = entries.map(
        ([before, value, indent, after]) => before + JSON.stringify(value, null, indent) + after,
      )
      return `[${texts.join(",")}${comma && texts.length > 0 ? "," : ""}${end}]`
    })
    const law = fc.asyncProperty(
      list,
      fc.uniqueArray(command, { selector: ({ name }) => name }),
      async (text, commands) => {
        writeFileSync(file, text)
        await run(saveCommands(root, commands))
        expect(await run(readCommands(root))).toMatchObject({ broken: false })
        expect((await run(readCommands(root))).commands).toEqual(commands)
        expect(readFileSync(file, "utf8").split("keep").length).toBe(text.split("keep").length)
      },
    )
    await fc.assert(law, { seed: 1, numRuns: runs(80) })
  })

  it("never overwrites a file that it could not read", async () => {
    const { root, file } = makeProject('{"commands": [oops')
    const { message } = await run(Effect.flip(saveCommands(root, [dev])))
    expect(message).toMatch(/not saved.*line 1, column 15/)
    expect(readFileSync(file, "utf8")).toBe('{"commands": [oops')
  })

  it.each([
    [[dev, dev], 'The commands cannot be used: two commands are named "dev".'],
    [[{ name: "a", command: "" }], "The field 0.command in the commands is empty."],
  ])("refuses a list that it could not read back (%#)", async (commands, message) => {
    expect(await run(Effect.flip(saveCommands(makeProject().root, commands)))).toMatchObject({ message })
  })

  it("writes through a symlink, and keeps the mode", async () => {
    const { root, file, outside } = makeProject()
    const target = join(outside, "shared.json")
    writeFileSync(target, "[]")
    chmodSync(target, 0o660)
    mkdirSync(dirname(file))
    symlinkSync(target, file)
    await run(saveCommands(root, [lint]))
    expect(lstatSync(file).isSymbolicLink()).toBe(true)
    expect(statSync(target).mode & 0o777).toBe(0o660)
    expect(JSON.parse(readFileSync(target, "utf8"))).toEqual([lint])
  })

  const full = new SystemError({
    module: "FileSystem",
    method: "write",
    reason: "Unknown",
    description: "ENOSPC: disk full",
  })
  const faults: Record<string, (fs: FileSystem) => Partial<FileSystem>> = {
    "halfway through the write": (fs) => ({
      open: (path, options) =>
        Effect.map(fs.open(path, options), (file) =>
          Object.create(file, {
            writeAll: {
              value: (bytes: Uint8Array) => Effect.andThen(file.writeAll(bytes.subarray(0, 40)), Effect.fail(full)),
            },
          }),
        ),
    }),
    "at the rename": () => ({ rename: () => Effect.fail(full) }),
  }
  it.each(Object.entries(faults))("leaves the old file whole, and no other, if it fails %s", async (_, fault) => {
    const { root, file } = makeProject(typed)
    const failing = Effect.updateService(saveCommands(root, [lint]), FileSystem, (fs) => ({ ...fs, ...fault(fs) }))
    expect((await run(Effect.flip(failing))).message).toContain("disk full")
    expect(readFileSync(file, "utf8")).toBe(typed)
    expect(readdirSync(dirname(file))).toEqual(["commands.json"])
  })

  it("shows one whole list or another while saves race", async () => {
    const lists = Array.from({ length: 20 }, (_, size) =>
      Array.from({ length: size + 1 }, (_, index) => ({ name: `${index}`, command: `echo ${size}`.repeat(200) })),
    )
    const { root } = makeProject(JSON.stringify(lists[0]))
    const races = lists.map((list) => Effect.andThen(saveCommands(root, list), readCommands(root)))
    for (const { commands } of await run(Effect.all(races, { concurrency: 8 })))
      expect(commands).toEqual(lists[commands.length - 1])
  })
})
