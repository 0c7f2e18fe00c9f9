import { once } from "node:events"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it, vi } from "vitest"
import { linesAtExit, openYard, scratch } from "../../../packages/embed/test/rig.js"
import { peer } from "../../../scripts/peers.js"
import { ptyard, start } from "./cli.js"

const play = async (file: string) => {
  const player = await (await openYard()).spawn({
    command: peer("asciinema"),
    args: ["play", "-s", "100", file],
    env: { HOME: scratch() },
  })
  return [await linesAtExit(player), (await player.exit()).exitCode]
}

it("records what asciinema plays", async () => {
  const file = join(scratch(), "run.cast")
  await ptyard(
    "run",
    "--record",
    file,
    "--expect",
    "name",
    "--send",
    "Zoë\\r",
    "--",
    "sh",
    "-c",
    "printf 'name? '; read n; echo hi $n",
  )
  expect(await play(file)).toEqual([["name? Zoë", "hi Zoë"], 0])
})

it("leaves a recording that plays when it is killed", async () => {
  const file = join(scratch(), "run.cast")
  const child = start("run", "--record", file, "--", "sh", "-c", "echo so $((6 * 7)); cat")
  await vi.waitFor(() => expect(readFileSync(file, "utf8")).toContain("so 42"), { timeout: 60_000 })
  child.kill("SIGKILL")
  await once(child, "exit")
  expect(await play(file)).toEqual([["so 42"], 0])
})

it("writes the format that the first release stored, which asciinema plays", async () =>
  expect(await play("packages/core/test/fixtures/v1.cast")).toEqual([["early", "€"], 0]))
