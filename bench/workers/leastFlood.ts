// leastFlood COMMAND ARG…: the time of the least that a host in Node must do to keep a log's lines. It decodes the
// output, strips its colours with one regular expression, and writes it to a file. It has no screen, and finds no errors.
import { mkdtempSync, openSync, rmSync, writeSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { spawn } from "node-pty"

const [command = "", ...args] = process.argv.slice(2)
const folder = mkdtempSync(join(tmpdir(), "ptyard-bench-"))
const lines = openSync(join(folder, "lines"), "w")
rmSync(folder, { recursive: true })

const start = performance.now()
const terminal = spawn(command, args, { cols: 120, rows: 40 })
terminal.onData((text) => writeSync(lines, text.replace(/\x1b\[[\d;]*[mK]|\r/g, "")))
terminal.onExit(() => console.log(JSON.stringify({ value: performance.now() - start })))
