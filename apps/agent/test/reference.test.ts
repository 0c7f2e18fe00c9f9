import { join } from "node:path"
import { type ToolDeclaration, tools } from "@ptyard/agent"
import { expect, test } from "vitest"
import { expectation } from "../src/arguments.js"
import { waitArguments } from "../src/tools/waitArguments.js"
import { root } from "./system.js"

const markdown = (text: string) => text.replace(/[\\|]/g, "\\$&").replace(/<pty_\w+>/g, "`$&`")

const table = ({ properties, required }: ToolDeclaration["inputSchema"], isListed: (argument: string) => boolean) => {
  const rows = Object.entries(properties)
    .filter(([argument]) => isListed(argument))
    .map(([argument, schema]) => {
      const label = `\`${argument}\`${required.includes(argument) ? " (required)" : ""}`
      return `| ${label} | ${expectation(schema)} | ${markdown(schema.description)} |`
    })
  return rows.length === 0 ? "No arguments." : ["| Argument | Takes | Meaning |", "|---|---|---|", ...rows].join("\n")
}

const isForWaits = (argument: string) => argument in waitArguments

const section = ({ name, description, inputSchema }: ToolDeclaration) => {
  const waits = Object.keys(waitArguments).every((argument) => argument in inputSchema.properties)
  const own = table(inputSchema, (argument) => !(waits && isForWaits(argument)))
  const more = waits ? "\nIt also takes the [wait arguments](#wait-arguments).\n" : ""
  return `## \`${name}\`\n\n${markdown(description)}\n\n${own}\n${more}`
}

const waitSection = `## Wait arguments\n\n${table(tools.find(({ name }) => name === "pty_wait").inputSchema, isForWaits)}\n`

const introduction = `# Tool reference

<!-- Generated from apps/agent/src/tools. To update: pnpm exec vitest run --project node apps/agent/test/reference -u -->

The six tools, in the words that the model reads. [Terminals for agents](agents.md) covers set-up, replies and limits.
`

test("docs/tools.md says what the declarations say", async () => {
  const page = [introduction, ...tools.map(section), waitSection].join("\n")
  await expect(page).toMatchFileSnapshot(join(root, "docs/tools.md"))
})

test("every schema is plain JSON Schema that any model provider takes", () => {
  for (const { inputSchema } of tools) {
    expect(JSON.stringify(inputSchema)).not.toMatch(/\$ref|\$id|anyOf|propertyNames/)
    for (const argument of Object.values(inputSchema.properties)) {
      expect(argument).toMatchObject({ type: expect.any(String), description: expect.any(String) })
      expect(argument).not.toHaveProperty("title")
    }
  }
})

test("all that a model is told of the tools is within 10,000 characters", () => {
  const told = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }))
  expect(JSON.stringify(told).length).toBeLessThanOrEqual(10_000)
})
