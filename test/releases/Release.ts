import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { inject, onTestFinished } from "vitest"

/** A folder for one test. It is also the home of all that runs in it, so nothing finds the user's own daemons. */
export const scratch = (): string => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "ptyard-test-")))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 9 }))
  return folder
}

/** Starts Node in a scratch folder, and stops it when the test ends. */
export const startNode = (home: string, args: Array<string>, variables: Record<string, string> = {}) => {
  const PATH = `${home}/bin:${dirname(process.execPath)}:/usr/bin:/bin`
  const env = { PATH, HOME: home, XDG_RUNTIME_DIR: home, PTYARD_HOME: home, SHELL: "/bin/sh", LANG: "C.UTF-8" }
  const child = spawn(process.execPath, args, { cwd: home, env: { ...env, ...variables } })
  const printed = { stdout: "", stderr: "" }
  for (const name of ["stdout", "stderr"]) child[name].setEncoding("utf8").on("data", (text) => (printed[name] += text))
  const ended = once(child, "close").then(([status]) => ({ ...printed, status }))
  onTestFinished(async () => void (await Promise.all([child.kill(), ended])))
  const prints = (pattern: RegExp) =>
    new Promise<RegExpExecArray>((resolve, reject) => {
      const look = () => pattern.test(printed.stdout) && resolve(pattern.exec(printed.stdout))
      child.stdout.on("data", look)
      look()
      ended.then((end) => reject(new Error(`It ended without printing ${pattern}: ${JSON.stringify(end)}`)))
    })
  return { child, ended, prints }
}

/** A package, and the folder of the programs that were compiled against it. */
export class Release {
  constructor(
    readonly name: string,
    readonly packageFolder: string,
    readonly project = packageFolder,
  ) {}

  bin(name = "ptyard") {
    return join(this.packageFolder, `dist/bin/${name}.js`)
  }

  start(home: string, ...args: Array<string>) {
    return startNode(home, [this.bin(), ...args])
  }

  run(home: string, ...args: Array<string>) {
    const { child, ended } = this.start(home, ...args)
    child.stdin.end()
    return ended
  }

  startProgram(home: string, name: string, variables?: Record<string, string>) {
    return startNode(home, [join(this.project, `${name}.js`)], variables)
  }

  /** Gives the server's URL. */
  async serve(home: string, ...options: Array<string>) {
    return (await this.start(home, "serve", "--dir", "data", ...options).prints(/listening on (http\S+)\n/))[1]
  }

  /** Gives the daemon's socket, which is the default one of that home. */
  async supervise(home: string) {
    return (await this.start(home, "supervisor").prints(/listening on (\S+)\n/))[1]
  }
}

/** What install.ts has installed. */
export const installed = () => {
  const [first, today] = ["0.1.0", "today"].map((name) => {
    const project = join(inject("releases").folder, name)
    return new Release(name, join(project, "node_modules/ptyard"), project)
  })
  return { first, today }
}
