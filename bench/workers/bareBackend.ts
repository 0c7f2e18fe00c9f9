// bareBackend node-pty|script|bun echo|spawn: a small job on a backend, used as its own documentation says.
import { spawn } from "node:child_process"
import { byte, echoScript, repeats, report } from "./smallJobs.js"

interface Bare {
  write(): void
  kill(): void
  readonly exited: Promise<number | null>
}

/** `line` is the same command for a backend that takes a command line. */
type Start = (argv: [string, ...Array<string>], line: string, onData: (length: number) => void) => Bare

const backends: Record<string, () => Promise<Start>> = {
  "node-pty": async () => {
    const nodePty = await import("node-pty")
    return ([file, ...args], _, onData) => {
      const pty = nodePty.spawn(file, args, {})
      pty.onData((text) => onData(text.length))
      const exited = new Promise<number>((resolve) => pty.onExit(({ exitCode }) => resolve(exitCode)))
      return { write: () => pty.write("x"), kill: () => pty.kill(), exited }
    }
  },
  script: async () => (_, line, onData) => {
    const child = spawn("script", ["-qefc", line, "/dev/null"], { env: { ...process.env, SHELL: "/bin/sh" } })
    child.stdout.on("data", (bytes) => onData(bytes.length))
    const exited = new Promise<number | null>((resolve) => child.on("close", resolve))
    return { write: () => child.stdin.write(byte), kill: () => child.kill("SIGKILL"), exited }
  },
  bun: async () => (argv, _, onData) => {
    const { Bun } = globalThis as unknown as {
      Bun: {
        spawn(
          ...args: Array<unknown>
        ): Omit<Bare, "write"> & { terminal: { write(bytes: Uint8Array): void; close(): void } }
      }
    }
    const child = Bun.spawn(argv, { terminal: { data: (_: unknown, bytes: Uint8Array) => onData(bytes.length) } })
    const exited = child.exited.finally(() => child.terminal.close())
    return { write: () => child.terminal.write(byte), kill: () => child.kill(), exited }
  },
}

const [name = "", job] = process.argv.slice(2)
const start = await backends[name]?.()
if (start === undefined) throw new Error(`There is no backend named ${name}.`)
const times: Array<number> = []
let total = 0

if (job === "echo") {
  let wake = (): void => {}
  const reply = () =>
    new Promise<void>((resolve) => {
      wake = resolve
    })
  const program = start(["sh", "-c", echoScript], echoScript, (length) => {
    total += length
    wake()
  })
  await reply()
  while (times.length < repeats.echo) {
    const sent = performance.now()
    const replied = reply()
    program.write()
    await replied
    times.push(performance.now() - sent)
  }
  program.kill()
  report("echo", times, total)
} else {
  while (times.length < repeats.spawn) {
    const started = performance.now()
    if ((await start(["true"], "exec /bin/true", () => {}).exited) === 0) total++
    times.push(performance.now() - started)
  }
  report("spawn", times, total)
}
