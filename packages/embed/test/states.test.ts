import { expect, it } from "vitest"
import { eventually } from "../../../test/eventually.js"
import { collect, openYard } from "./rig.js"

/** Follows a session from now on. `reaches` waits until its latest state is like this. */
const follow = (session) => {
  const told = []
  const over = (async () => {
    for await (const state of session.followState()) told.push(state)
  })()
  return { told, over, reaches: (wanted: object) => eventually(() => expect(told.at(-1)).toMatchObject(wanted)) }
}

const menu = String.raw`│ Do you want to proceed? │\n│ ❯ 1. Yes │\n│   2. No │\n`

it("tells what a program that waits is asking for", async () => {
  const yard = await openYard()
  const scripts = {
    "printf 'Project name: '; read name": "question",
    "printf 'Overwrite? [y/N] '; read answer": "question",
    "echo 'Which one?'; read which": "question",
    [`printf '${menu}'; read key`]: "question",
    [`printf '${menu}Done.\\n> '; read next`]: "prompt",
    "printf '\\033[?1049hName\\n\\n <Ok>  <Cancel>\\033[2H'; read name": "question",
    "stty -echo; printf 'Token: '; read token": "password",
    "printf '>>> '; read line": "prompt",
    "echo listening; cat": "waiting",
    "printf 'Building: '; sleep 600": "working",
  }
  await Promise.all(
    Object.entries(scripts).map(async ([script, is]) => {
      const session = await yard.sh(script)
      await eventually(async () => expect((await session.screen()).text).not.toBe(""))
      await follow(session).reaches({ is, isOver: false })
    }),
  )
})

it("follows a shell through its commands, its jobs and a restart, and a kill gives no code", async () => {
  const shell = await (await openYard()).spawn({ command: "bash", args: ["--norc"], shellIntegration: true })
  const { told, over, reaches } = follow(shell)
  await reaches({ is: "prompt", commandChanges: 0 })
  await shell.write("(exit 3)\r")
  await reaches({ is: "failed", exitCode: 3, isOver: false, commandChanges: 2 })
  expect(await shell.background()).toEqual([])
  await shell.restart()
  await reaches({ is: "prompt" })
  await shell.write("tail -f /dev/null & sleep 600\r")
  await reaches({ is: "working" })
  await eventually(async () => expect(await shell.background()).toMatchObject([{ name: "tail" }]))
  const before = told.length
  await shell.kill()
  await over
  expect(told.slice(before).filter(({ is }) => is !== "working")).toEqual([{ is: "ended", isOver: true, ports: [] }])
})

it("leaves a program that has been stopped from outside as it is", async () => {
  const session = await (await openYard()).sh("kill -STOP $$; echo continued")
  await follow(session).reaches({ is: "stopped" })
  expect((await session.read()).text).toBe("")
})

it.each([
  ["exit 0", { is: "ended", exitCode: 0 }],
  ["exit 7", { is: "failed", exitCode: 7 }],
  ["kill -USR1 $$", { is: "failed", signal: "SIGUSR1" }],
])("ends with how `%s` did", async (script, end) => {
  const states = await collect((await (await openYard()).sh(script)).followState())
  expect(states.at(-1)).toEqual({ ...end, isOver: true, ports: [] })
})
