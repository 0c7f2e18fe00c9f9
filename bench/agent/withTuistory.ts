import { once } from "node:events"
import { type AddressInfo, createServer } from "node:net"
import { setTimeout as sleep } from "node:timers/promises"
import { shellQuote } from "ptyard/core"
import { peer } from "../../scripts/peers.js"
import { runCommand } from "../daemon.js"
import {
  type Call,
  callsOf,
  environmentIn,
  type Job,
  needsKill,
  type Outcome,
  type Step,
  save,
  showsAll,
} from "./jobs.js"
import { endingOf, filtered, held, isServing, typedFor } from "./keystrokes.js"

const freePort = async (): Promise<number> => {
  const server = createServer().listen(0, "127.0.0.1")
  await once(server, "listening")
  const { port } = server.address() as AddressInfo
  await once(server.close(), "close")
  return port
}

/**
 * Does a job through tuistory, at its best: typing, waiting and looking count as one call, it is told the very text to
 * wait for, code is pasted, and it is charged the shorter of `read` and `snapshot` that shows what is needed.
 */
export const withTuistory = async (job: Job, directory: string): Promise<Outcome> => {
  const env = { ...environmentIn(directory), TUISTORY_PORT: String(await freePort()) }
  const run = (...args: Array<string>) =>
    runCommand([process.execPath, peer("tuistory"), ...args], { cwd: directory, env })
  const tuistory = async (action: string, ...args: Array<string>) => (await run(action, "-s", "job", ...args)).stdout

  /** It exits before a pipe has taken a long output, so that goes through a file. */
  const readAll = async (): Promise<string> => {
    const read = [process.execPath, peer("tuistory"), "read", "-s", "job", "--all"]
    return (await runCommand(["sh", "-c", '"$@" >all; cat all', "sh", ...read], { cwd: directory, env })).stdout
  }

  const type = async (step: Step): Promise<void> => {
    save(directory, step)
    const typed = typedFor(step)
    const isPasted = /\r\s/.test(typed) && job.name === "Python 3.13"
    if (typed !== "") await tuistory("type", isPasted ? `\x1b[200~${typed.slice(0, -1)}\x1b[201~\r` : typed)
    for (const key of step.keys ?? []) await tuistory("press", ...key.toLowerCase().replace("escape", "esc").split("+"))
  }
  const wait = (step: Step): Promise<string> => {
    const shown = endingOf(step) ?? new RegExp(step.shows.source.replaceAll("$", " *$"), step.shows.flags)
    return tuistory("wait", "--timeout", "120000", String(shown))
  }
  const look = async ({ filter }: Call): Promise<Array<string>> => {
    const views =
      filter === undefined
        ? [await tuistory("read", "--trim"), await tuistory("snapshot", "--trim", "--no-cursor")]
        : [filtered(await readAll(), filter)]
    return views.map((view) => view.replace(/[ \r]+$/gm, "")).sort((one, other) => one.length - other.length)
  }
  const isEnough = (call: Call, view: string): boolean =>
    // It keeps only the end of a long output, so its line numbers are not the program's.
    (call.filter === undefined ? showsAll(call, view) : view.includes(call.filter)) &&
    call.steps.every((step) => endingOf(step)?.test(view) ?? true)

  const replies: Array<string> = []
  let right = true
  let sleeps = 0
  try {
    // Its own TERM is in no terminfo database, which less and Python 3.13 do not get over.
    const command = ["env", "TERM=xterm-256color", ...held(job.prepare(directory))]
    await tuistory("launch", command.map(shellQuote).join(" "), "--rows", "40", "--background")
    for (const call of callsOf(job)) {
      for (const step of call.steps) {
        await type(step)
        if (step.until !== "port") await wait(step)
        else for (sleeps++; !(await isServing(step, directory)); ) await sleep(50)
      }
      const views = await look(call)
      const shown = views.find((view) => isEnough(call, view))
      replies.push(shown ?? views[0] ?? "")
      right &&= shown !== undefined
    }
  } finally {
    await run("daemon-stop")
  }
  if (needsKill(job)) replies.push("")
  return { right: right && (job.check?.(directory) ?? true), replies, sleeps }
}
