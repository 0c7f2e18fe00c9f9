import { expect, test } from "ptyard/testing/vitest"

test("the wizard refuses a bad name, and creates a project", async ({ yard }) => {
  const cli = await yard.spawn({ command: "node", args: ["create-app.mjs"] })
  await expect(cli).toShow("Project name?")
  await cli.type({ text: "Shop\n" })
  await expect(cli).toShow("Use lower-case letters", { foreground: "yellow" })
  await cli.type({ keys: ["Ctrl+U"] })
  await cli.type({ text: "shop\n" })
  await expect(cli).toShow("Framework?")
  await cli.type({ keys: ["Down", "Enter"] })
  await expect(cli).toExitWith(0)
  await expect(cli).toMatchScreen("created", { mask: [/\d+ ms/] })
})

test("the list moves its selection, and ticks a task", async ({ yard }) => {
  const cli = await yard.spawn({ command: "node", args: ["todo.mjs"] })
  await cli.expect({ until: "input" })
  await cli.type({ keys: ["Down"] })
  await expect(cli).toShow("Test it", { inverse: true })
  await cli.type({ keys: ["Space"] })
  await expect(cli).toShow("Test it", { foreground: "green" })
  await expect(cli).not.toShow("0 of 3 done")
  await cli.type({ keys: ["q"] })
  await expect(cli).toExitWith(0)
})
