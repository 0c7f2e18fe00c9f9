// A project wizard on @clack/prompts, for cli.test.ts to test.
import { setTimeout } from "node:timers/promises"
import { cancel, intro, isCancel, outro, select, spinner, text } from "@clack/prompts"

const answer = async (question) => {
  const value = await question
  if (!isCancel(value)) return value
  cancel("Nothing was created")
  process.exit(1)
}

intro("create-app")
const validate = (value) => (/^[a-z-]+$/.test(value ?? "") ? undefined : "Use lower-case letters")
const name = await answer(text({ message: "Project name?", validate }))
const options = ["React", "Vue", "Svelte"].map((value) => ({ value }))
const framework = await answer(select({ message: "Framework?", options }))

const [progress, start] = [spinner(), Date.now()]
progress.start("Installing")
await setTimeout(100)
progress.stop(`Installed in ${Date.now() - start} ms`)
outro(`Created ${name} with ${framework}`)
