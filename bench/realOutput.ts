// Output that real programs print, recorded in a 120×40 terminal when the bench runs, and repeated up to one size.
import { execFileSync } from "node:child_process"
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { peer } from "../scripts/peers.js"
import { cached, root } from "./contenders.js"

export const megabytes = 30

/** Every file ends with it, so that a contender can be seen to have reached the end. */
export const lastLine = "The end of the output"

const words = ["parses", "漢字の入力", "keeps order 🚀", "café", "한글", "a list", "✓ ok", "times out"]

const testFile = `import { describe, it } from "node:test"
const words = ${JSON.stringify(words)}
for (let suite = 0; suite < 100; suite++)
  describe("suite " + suite, () => {
    for (let n = 0; n < 20; n++)
      it(words[n % 8] + " " + words[(n + suite) % 8] + " " + n, (t) => {
        if (n % 3 === 0) t.diagnostic("case\\t" + n + "\\t" + words[suite % 8])
      })
  })`

const buildFile = `rule compile\n  command = :\n  description = Building CXX object $out\n${Array.from(
  { length: 500 },
  (_, index) => `build src/${"module/".repeat(index % 5)}file${index}.cc.o: compile\n`,
).join("")}`

const warnings = Array.from(
  { length: 100 },
  (_, n) => `int f${n}(int a, unsigned b) {\n\tint unused; /* ${words[n % 8]} */\n\tif (a = 1) return a < b;\n}\n`,
).join("")

const sources = join(root, "packages")
const scroll = `for n in range(400) | exe "normal " . (n % 5 ? "3\\<C-E>" : "\\<C-F>") | redraw | endfor`

/** Each is a line for `sh`, run in a folder that has the files above. */
const commands = {
  ls: () => "ls -lR --color=always /usr/share /usr/bin",
  tests: () => `${process.execPath} --test-reporter=spec suite.test.mjs`,
  grep: () => `grep -rnE --color=always --include='*.ts' --exclude-dir=node_modules 'const|return' ${sources}`,
  git: () => `${peer("git")} -C ${root} --no-pager log -p --color=always -n 30`,
  gcc: () => `${peer("cc")} -Wall -Wextra -fdiagnostics-color=always -fdiagnostics-urls=always -fsyntax-only warns.c`,
  ninja: () => peer("ninja"),
  vim: () =>
    `cat ${sources}/core/src/*/*.ts > all.js; ${peer("vim")} -n -u NONE -N -c 'syntax on' -c '${scroll}' -c q all.js`,
}

export type Program = keyof typeof commands

const record = (program: Program): string => {
  const cwd = mkdtempSync(join(tmpdir(), "ptyard-bench-"))
  try {
    writeFileSync(join(cwd, "suite.test.mjs"), testFile)
    writeFileSync(join(cwd, "build.ninja"), buildFile)
    writeFileSync(join(cwd, "warns.c"), warnings)
    // With no processing, since the terminal that it is replayed in will add each CR.
    const line = `stty cols 120 rows 40 -onlcr; exec 2>&1; ${commands[program]()}`
    const env = { PATH: process.env.PATH, TERM: "xterm-256color", LANG: "C.UTF-8", SHELL: "/bin/sh" }
    execFileSync("sh", ["-c", 'script -qc "$0" /dev/null > recording', line], { cwd, env, stdio: "ignore" })
    return readFileSync(join(cwd, "recording"), "utf8")
  } finally {
    rmSync(cwd, { recursive: true })
  }
}

const repeated = (name: string, text: () => string): string =>
  cached(`${name}.out`, (path) => {
    const once = text()
    if (once.length < 10_000) throw new Error(`${name} printed too little: ${once}`)
    writeFileSync(path, `${once.repeat(Math.ceil((megabytes * 1e6) / Buffer.byteLength(once)))}\n${lastLine}\n`)
  })

/** A file of what a program prints. */
export const outputOf = (program: Program): string => repeated(program, () => record(program))

/** The listing with no colour, as it is or with no line breaks. */
export const plainOutput = (shape: "lines" | "one line"): string =>
  repeated(shape.replace(" ", "-"), () => {
    const text = readFileSync(outputOf("ls"), "utf8")
      .slice(0, 1e6)
      .replace(/\x1b\[[\d;]*m?/g, "")
    return shape === "lines" ? text : text.replaceAll("\n", " ")
  })

/** The project's code, painted as lolcat paints it. */
export const trueColourOutput = (): string =>
  repeated("true-colour", () =>
    readFileSync(join(sources, "core/src/screen/Screen.ts"), "utf8").replace(
      /./gu,
      (character, at: number) => `\x1b[38;2;${at % 256};${(at * 3) % 256};${(at * 7) % 256}m${character}\x1b[39m`,
    ),
  )
