import { once } from "node:events"
import { type AddressInfo, createServer } from "node:net"
import { shellQuote } from "ptyard/core"
import { peer } from "../../scripts/peers.js"
import { runCommand } from "../daemon.js"
import { environmentIn, type Job, needsKill, type Outcome, type Step } from "./jobs.js"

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

  const type = async ({ text = "", keys = [], secret, exitCode }: Step): Promise<void> => {
    const line = exitCode === undefined ? text : text.replace(/\n$/, "; echo exit=$?\n")
    const typed = (secret === undefined ? line : `${secret}\n`).replaceAll("\n", "\r")
    const isPasted = /\r\s/.test(typed) && job.name === "Python 3.13"
    if (typed !== "") await tuistory("type", isPasted ? `\x1b[200~${typed.slice(0, -1)}\x1b[201~\r` : typed)
    for (const key of keys) await tuistory("press", ...key.toLowerCase().replace("escape", "esc").split("+"))
  }
  const look = async ({ shows, search, until, exitCode }: Step): Promise<Array<string>> => {
    if (search !== undefined) {
      const all = await tuistory("read", "--all")
      return [(await runCommand(["grep", "-n", search], { cwd: directory, env }, all)).stdout]
    }
    const ending = until === "exit" ? "/\\[exit \\d+\\]/" : exitCode === undefined ? undefined : `exit=${exitCode}`
    await tuistory(
      "wait",
      "--timeout",
      "30000",
      ending ?? String(new RegExp(shows.source.replaceAll("$", " *$"), shows.flags)),
    )
    const views = [await tuistory("read", "--trim"), await tuistory("snapshot", "--trim", "--no-cursor")]
    return views.map((view) => view.replace(/[ \r]+$/gm, ""))
  }

  const replies: Array<string> = []
  let right = true
  try {
    // It gives no exit status, so a shell prints that.
    const held = ["sh", "-c", '"$@"; echo "[exit $?]"; exec cat', "sh", ...job.prepare(directory)]
    await tuistory("launch", held.map(shellQuote).join(" "), "--rows", "40", "--background")
    for (const step of job.steps) {
      await type(step)
      const views = (await look(step)).sort((one, other) => one.length - other.length)
      // It keeps only the end of a long output, so its line numbers are not the program's.
      const shown = views.find((view) =>
        step.search === undefined ? step.shows.test(view) : view.includes(step.search),
      )
      replies.push(shown ?? views[0] ?? "")
      right &&= shown !== undefined
    }
  } finally {
    await run("daemon-stop")
  }
  if (needsKill(job)) replies.push("")
  return { right: right && (job.check?.(directory) ?? true), replies, sleeps: 0 }
}
