// Fifteen things that an agent does in a terminal, written once for every contender.
import { execFileSync } from "node:child_process"
import { readFileSync, renameSync, writeFileSync } from "node:fs"
import { connect } from "node:net"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { peer } from "../../scripts/peers.js"
import { bash, overSsh } from "../waits/programs.js"

/** One thing that the agent does, and what it must learn. The first of a job starts the program. */
export interface Step {
  /** The agent first saves this, with its own editor. */
  readonly edit?: { readonly file: string; readonly line: string }
  readonly text?: string
  /** `text` is a command for a shell that may not be the terminal's own. */
  readonly isFar?: true
  readonly keys?: ReadonlyArray<string>
  readonly secret?: string
  /** By default, until the program asks for input. A server leaves its `port` in a file of that name. */
  readonly until?: "exit" | "port" | { readonly pattern: string }
  /** Of all the output, the agent asks only for the lines that hold this. */
  readonly filter?: string
  /** The agent must learn this exit code: of the shell command in `text`, or else of the program. */
  readonly exitCode?: number
  /** The agent knows this step without the reply to the one before, so every contender makes one call of both. */
  readonly isForeseen?: true
  /** What the agent must see in the reply. */
  readonly shows: RegExp
}

export interface Job {
  readonly name: string
  /** Fills an empty directory, and gives the command to run there. */
  readonly prepare: (directory: string) => readonly [string, ...Array<string>]
  readonly steps: ReadonlyArray<Step>
  /** Whether the job left what it should on disk. */
  readonly check?: (directory: string) => boolean
}

/** What a contender paid for a job. */
export interface Outcome {
  readonly right: boolean
  /** One for each call. */
  readonly replies: ReadonlyArray<string>
  readonly sleeps: number
}

/** The same for every contender, and free of the user's own settings. */
export const environmentIn = (directory: string): Record<string, string> => ({
  HOME: directory,
  PATH: "/usr/bin:/bin",
  LANG: "C.UTF-8",
  GIT_EDITOR: peer("vim"),
})

/** One call: its steps, and what they come to together. */
export interface Call extends Pick<Step, "edit" | "isFar" | "keys" | "secret" | "until" | "filter" | "exitCode"> {
  readonly steps: ReadonlyArray<Step>
  /** A block of code, or keys with no Enter. */
  readonly text: string | undefined
  /** The commands that follow it. */
  readonly lines: ReadonlyArray<string>
}

const isCommands = (text: string): boolean => text.endsWith("\n") && !/\n\s/.test(text)

export const callsOf = (job: Job): ReadonlyArray<Call> => {
  const groups: Array<Array<Step>> = []
  for (const step of job.steps) step.isForeseen ? groups.at(-1)?.push(step) : groups.push([step])
  return groups.map((steps) => {
    const texts = steps.flatMap(({ text }) => text ?? [])
    const lines = texts.filter(isCommands).flatMap((text) => text.slice(0, -1).split("\n"))
    return { ...steps.at(-1), steps, text: texts.find((text) => !isCommands(text)), lines }
  })
}

export const showsAll = ({ steps }: Call, reply: string): boolean => steps.every(({ shows }) => shows.test(reply))

/** A job whose last step does not end the program costs one more call, to kill it. */
export const needsKill = (job: Job): boolean => job.steps.every((step) => step.until !== "exit")

const git = (directory: string, ...args: Array<string>): string =>
  execFileSync(peer("git"), args, { cwd: directory, env: environmentIn(directory), encoding: "utf8" })

const write = (directory: string, file: string, lines: ReadonlyArray<string>): void =>
  writeFileSync(join(directory, file), `${lines.join("\n")}\n`)

/** Saves in one step. A file that is written in place is empty for a moment, and a quick watcher compiles that. */
export const save = (directory: string, { edit }: Pick<Step, "edit">): void => {
  if (edit === undefined) return
  const draft = `${directory}.draft`
  writeFileSync(draft, `${edit.line}\n`)
  renameSync(draft, join(directory, edit.file))
}

/** Whether a job's server takes a connection. */
export const isOpen = (port: string | undefined): Promise<boolean> =>
  new Promise((resolve) => {
    if (!port) return resolve(false)
    const socket = connect(Number(port), "127.0.0.1", () => resolve(Boolean(socket.destroy())))
    socket.on("error", () => resolve(false))
  })

const commit = (directory: string, file: string, lines: ReadonlyArray<string>): void => {
  write(directory, ".gitconfig", [
    "[user]",
    "name = Bench",
    "email = bench@example.com",
    "[init]",
    "defaultBranch = main",
  ])
  git(directory, "init", "--quiet")
  write(directory, file, lines)
  git(directory, "add", file)
  git(directory, "commit", "--quiet", "--message", `Add ${file}`)
}

const rows = (count: number): Array<string> => Array.from({ length: count }, (_, i) => `row ${i + 1} of the table`)

const repl = (name: string, program: () => string, definition: string): Job => ({
  name,
  prepare: () => [program()],
  steps: [
    { shows: /^>+$/m },
    { text: definition, shows: /return a \+ 1.*^>+$/ms },
    { text: "f()\n", isForeseen: true, shows: /^42$/m },
  ],
})

export const jobs: ReadonlyArray<Job> = [
  {
    name: "dev server",
    prepare: (directory) => {
      write(directory, "server.js", [
        'console.log("compiling…")',
        'const server = require("node:http").createServer((_, response) => response.end("hello"))',
        'const ready = () => console.log("ready on http://127.0.0.1:" + server.address().port)',
        'setTimeout(() => server.listen(0, "127.0.0.1", ready), 500)',
      ])
      return [process.execPath, "server.js"]
    },
    steps: [{ until: { pattern: "ready on" }, shows: /ready on http:\S+:\d+/ }],
  },
  {
    name: "server with no ready line",
    prepare: (directory) => {
      write(directory, "port", [])
      write(directory, "server.js", [
        'const server = require("node:http").createServer((_, response) => response.end("hello"))',
        'const tell = () => require("node:fs").writeFileSync("port", String(server.address().port))',
        'setTimeout(() => server.listen(0, "127.0.0.1", tell), 500)',
      ])
      return [process.execPath, "server.js"]
    },
    steps: [{ until: "port", shows: /^/ }],
  },
  {
    name: "edit under a watcher",
    prepare: (directory) => {
      write(directory, "a.ts", ["export const a: number = 1"])
      const tsc = fileURLToPath(new URL("../../node_modules/typescript/bin/tsc", import.meta.url))
      return [process.execPath, tsc, "--watch", "--noEmit", "--lib", "es5", "--skipLibCheck", "a.ts"]
    },
    steps: [
      { until: { pattern: "Found" }, shows: /Found 0 errors/ },
      // The verdict on the first save ends with these words too, and no wait has used them up.
      {
        edit: { file: "a.ts", line: 'export const a: number = "1"' },
        until: { pattern: "Watching for file changes" },
        shows: /TS2322.*Found 1 error/s,
      },
    ],
  },
  {
    name: "failing command behind ssh",
    prepare: (directory) => {
      const { command, args = [] } = overSsh(directory, ...bash)
      return [command ?? "ssh", ...args]
    },
    steps: [{ shows: /[$#]$/m }, { text: "ls missing\n", isFar: true, exitCode: 2, shows: /No such file/ }],
  },
  repl("Python 3.11", () => peer("python3"), "def f():\n    a = 41\n    return a + 1\n\n"),
  repl("Python 3.13", () => peer("python3.13"), "def f():\n    a = 41\n\n    return a + 1\n\n"),
  repl("Node", () => process.execPath, "function f() {\n  const a = 41\n  return a + 1\n}\n"),
  {
    name: "git add -p",
    prepare: (directory) => {
      commit(directory, "table", rows(30))
      write(directory, "table", ["wanted", ...rows(30), "unwanted"])
      return [peer("git"), "add", "-p"]
    },
    steps: [
      { shows: /\+wanted.*\(1\/2\) Stage/s },
      { text: "y\n", shows: /\+unwanted.*\(2\/2\) Stage/s },
      { text: "n\n", until: "exit", shows: /\? n/ },
    ],
    check: (directory) => git(directory, "show", ":table") === `${["wanted", ...rows(30)].join("\n")}\n`,
  },
  {
    name: "git rebase -i",
    prepare: (directory) => {
      for (const file of ["one", "two", "three"]) commit(directory, file, [file])
      return [peer("git"), "rebase", "-i", "HEAD~2"]
    },
    steps: [
      { shows: /pick \w+ .*Add two\npick \w+ .*Add three/ },
      { text: ":2s/pick/fixup/ | wq\n", until: "exit", shows: /Successfully rebased/ },
    ],
    check: (directory) => git(directory, "log", "--format=%s") === "Add two\nAdd one\n",
  },
  {
    name: "vim",
    prepare: (directory) => {
      write(directory, "notes", ["first"])
      return [peer("vim"), "notes"]
    },
    steps: [
      { shows: /^first$/m },
      { text: "osecond", keys: ["Escape"], shows: /^first\nsecond$/m },
      { text: ":wq\n", until: "exit", shows: /^/ },
    ],
    check: (directory) => readFileSync(join(directory, "notes"), "utf8") === "first\nsecond\n",
  },
  {
    name: "less",
    prepare: (directory) => {
      write(directory, "table", rows(500))
      return [peer("less"), "table"]
    },
    steps: [
      { shows: /^row 1 of/m },
      { keys: ["Space"], shows: /^row 78 of/m },
      { text: "/row 321\n", shows: /^row 321 of/m },
      { keys: ["q"], until: "exit", shows: /^/ },
    ],
  },
  {
    name: "pdb",
    prepare: (directory) => {
      write(directory, "sum.py", ["total = 0", "for n in range(10):", "    total += n", "print(total)"])
      return [peer("python3"), "-m", "pdb", "sum.py"]
    },
    steps: [
      { shows: /\(Pdb\)/ },
      { text: "break 4\ncontinue\n", shows: /-> print\(total\)/ },
      { text: "p total\n", isForeseen: true, shows: /^45$/m },
    ],
  },
  {
    name: "password",
    prepare: () => [peer("python3"), "-c", "import getpass; print('length', len(getpass.getpass()))"],
    steps: [{ shows: /Password:/ }, { secret: "hunter2", until: "exit", shows: /length 7/ }],
  },
  {
    name: "long build",
    prepare: () => ["sh", "-c", "seq -f 'compiled module %g' 100000 | sed '61234s/.*/error: no type Foo/'; exit 1"],
    steps: [{ until: "exit", filter: "error", exitCode: 1, shows: /^61234\D+error: no type Foo/m }],
  },
  {
    name: "bash",
    prepare: () => ["bash", "--norc"],
    steps: [
      { shows: /[$#]$/m },
      { text: "true\n", exitCode: 0, shows: /true/ },
      { text: "ls missing\n", isForeseen: true, exitCode: 2, shows: /No such file/ },
      { text: "(exit 7)\n", exitCode: 7, shows: /exit 7/ },
      { text: "sh -c 'echo started; exec sleep 600'\n", until: { pattern: "^started" }, shows: /^started/m },
      { keys: ["Ctrl+C"], shows: /\^C\n.*[$#]$/m },
    ],
  },
]
