import { spawn } from "node:child_process"
import { once } from "node:events"
import { connect } from "node:net"
import { fileURLToPath } from "node:url"
import { expect, onTestFinished } from "vitest"
import { ptyardFile } from "../../../../test/bundled.js"
import { Caller, eventually } from "./Caller.js"

const root = fileURLToPath(new URL("../../../..", import.meta.url))

export const callerOf = (url: string) => new Caller(() => connect(Number(new URL(url).port), "127.0.0.1"))

export const isAlive = (pid: number) => {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

// The `bun` in .bin is a shell script that stays as the parent, and would take the signal in its place.
const runtimes = { node: "node", bun: `${root}node_modules/bun/bin/bun.exe` }

/** Runs a built file until the test ends. */
export const launch = (file: string, args: Array<string>, runtime: keyof typeof runtimes = "node", env = {}) => {
  const child = spawn(runtimes[runtime], [file, ...args], {
    cwd: root,
    env: { ...process.env, SHELL: "/bin/sh", ...env },
  })
  const output = { stdout: "", stderr: "" }
  for (const name of ["stdout", "stderr"] as const)
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text
    })
  const done = once(child, "close").then(([status]) => ({ status, ...output }))
  const stop = () => {
    child.kill()
    return done
  }
  onTestFinished(async () => void (await stop()))
  const prints = async (pattern: RegExp) => {
    await eventually(() => expect(output.stdout, output.stderr).toMatch(pattern))
    return pattern.exec(output.stdout)![1]!
  }
  return { pid: child.pid!, done, stop, prints }
}

export const ptyard = (args: Array<string>, runtime?: keyof typeof runtimes) => launch(ptyardFile(), args, runtime)
