// Runs each scene on the module named by the argument, and prints what happened as one line of JSON.
import { readFileSync } from "node:fs"
import { PassThrough } from "node:stream"
import { text } from "node:stream/consumers"
import { setTimeout as sleep } from "node:timers/promises"
import { isatty } from "node:tty"

const { spawn, fork } = process.argv[2] === "node-pty" ? await import("node-pty") : await import("@ptyard/node-pty")

const until = async (holds: () => boolean) => {
  while (!holds()) await sleep(5)
}

const start = (file, args?, options?) => {
  const pty = spawn(file, args, options)
  const chunks = []
  pty.onData((data) => chunks.push(data))
  const exit = new Promise((resolve) => pty.onExit(resolve))
  const output = () => chunks.join("")
  const sees = (part: string) => until(() => output().includes(part))
  return { pty, chunks, exit, output, sees }
}
const sh = (script: string, options?) => start("/bin/sh", ["-c", script], options)

/** node-pty may lose what is printed just before an exit, so the program stays until its output has been seen. */
const outputOf = async (script: string, options?, act = async (_) => {}) => {
  const program = sh(`${script}\nprintf '<end>'; exec sleep 600`, options)
  await act(program)
  await program.sees("<end>")
  program.pty.kill("SIGKILL")
  await program.exit
  return program.output()
}

const thrownBy = (call: () => unknown) => {
  try {
    call()
    return "nothing"
  } catch (error) {
    return error.message
  }
}

const stateOf = (pid: number) => {
  try {
    return readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1][0]
  } catch {
    return "Z"
  }
}

const same = {
  "has the default size, name and directory": () =>
    outputOf('stty size; echo "$TERM $PWD"; pwd', { env: { PATH: process.env.PATH } }),
  "takes a size, a name, a directory and variables": () =>
    outputOf('stty size; echo "$TERM $A $N $COLUMNS"; pwd', {
      name: "vt100",
      cols: 33,
      rows: 7,
      cwd: "/etc",
      env: { TERM: "dumb", A: "é 漢", N: 5, COLUMNS: "9" },
    }),
  "drops what describes the host's own terminal": () => {
    Object.assign(process.env, { TMUX: "x", COLUMNS: "9", TERM: "screen", KEPT: "yes" })
    return outputOf('echo "[$TMUX][$COLUMNS][$TERM][$KEPT]"')
  },
  "starts sh when given nothing": async () => {
    const { pty, exit } = start()
    pty.write("exit 4\r")
    return [await exit, pty.cols, pty.rows, pty.handleFlowControl]
  },
  "finds a program in its own PATH, and from its own directory": async () => [
    await start("false", [], { env: { PATH: "/usr/bin" } }).exit,
    await start("./true", [], { cwd: "/usr/bin" }).exit,
  ],
  "gives the program's pid": async () => {
    const { pty, exit, sees } = sh("echo $$; read line")
    await sees(`${pty.pid}\r\n`)
    pty.write("\r")
    return exit
  },
  "reports codes and signals": () =>
    Promise.all(["exit 0", "exit 3", "exit 143", "kill -TERM $$", "kill -USR1 $$"].map((script) => sh(script).exit)),
  "reports a missing program or directory as exit code 1": () =>
    Promise.all([start("no-such-program").exit, start("/etc/passwd").exit, sh(":", { cwd: "/no/such" }).exit]),
  "echoes, and edits a line of UTF-8": () =>
    outputOf('echo go; read line; echo "[$line]"', {}, async ({ pty, sees }) => {
      await sees("go\r\n")
      pty.write("café\x7f")
      pty.write(Buffer.from("e\r"))
    }),
  "joins a character that comes in two parts": () => outputOf("printf '\\346\\274'; sleep 0.05; printf '\\242\\377'"),
  "reads and writes in another encoding": () =>
    outputOf(
      "stty raw -echo; printf '\\351'; head -c 1 | od -An -tx1",
      { encoding: "latin1" },
      async ({ pty, sees }) => {
        await sees("é")
        pty.write("ü")
      },
    ),
  "gives Buffers with no encoding": async () => {
    const { pty, chunks, exit, sees } = sh("printf '\\377!'; read line", { encoding: null })
    await sees("!")
    const seen = [chunks.every(Buffer.isBuffer), Buffer.concat(chunks).toString("hex")]
    pty.kill()
    return [seen, await exit]
  },
  "resizes, and refuses a size that is not positive": async () => {
    const seen = []
    const output = await outputOf("read line; stty size", {}, async ({ pty }) => {
      pty.resize(101, 31, { width: 800, height: 600 })
      seen.push(...[0, -1, Number.NaN, Infinity].map((cols) => thrownBy(() => pty.resize(cols, 5))))
      seen.push(pty.cols, pty.rows, pty.clear())
      pty.write("\r")
    })
    return [seen, output]
  },
  "refuses options of the wrong type": () =>
    [[[], { cols: "80" }], [[], { cwd: 1 }], [[], { env: "A=1" }], ["-c true"]].map((rest) =>
      thrownBy(() => spawn("true", ...rest)),
    ),
  "names the foreground program": async () => {
    const { pty, exit, sees } = start("/bin/sh", ["-i"], { env: { PS1: "ready>", PATH: "/usr/bin:/bin" } })
    await sees("ready>")
    const names = [pty.process]
    pty.write("sleep 600\r")
    await until(() => pty.process === "sleep")
    pty.write("\x03")
    await until(() => pty.process === "/bin/sh")
    pty.kill()
    return [names, await exit]
  },
  "hangs up on kill(), and lets the program act on that": async () => {
    const { pty, exit, sees } = sh("trap 'exit 7' HUP; echo go; while :; do sleep 0.02; done")
    await sees("go")
    pty.kill()
    return exit
  },
  "only signals on kill(signal), and ignores one that does not exist": () =>
    outputOf("trap 'done=1' HUP; echo go; until [ $done ]; do sleep 0.02; done", {}, async ({ pty, sees }) => {
      await sees("go")
      pty.kill("SIGNOTHING")
      pty.kill("SIGHUP")
    }),
  "holds output while paused, by a call or by flow control": async () => {
    const held = []
    for (const options of [{}, { handleFlowControl: true }, { handleFlowControl: true, flowControlPause: "P" }])
      await outputOf("read line; echo out; kill -STOP $$", options, async ({ pty, output }) => {
        if (options.handleFlowControl) pty.write(options.flowControlPause ?? "\x13")
        else pty.pause()
        pty.write("\r")
        await until(() => stateOf(pty.pid) === "T")
        await sleep(20)
        held.push(output().includes("out"))
        if (options.handleFlowControl) pty.write("\x11")
        else pty.resume()
        pty.kill("SIGCONT")
      })
    return held
  },
  "stops a disposed listener, and keeps the events and pipe of old": async () => {
    const { pty, sees } = sh("echo one; read line; exit 2")
    const [disposed, events, sink] = [[], [], new PassThrough()]
    pty.onData((data) => disposed.push(data)).dispose()
    pty.on("data", (data) => events.push(data))
    pty.pipe(sink, { end: false })
    await sees("one\r\n")
    const seen = [disposed, events.join(""), await text(sink.end())]
    pty.removeAllListeners("data")
    pty.kill("SIGINT")
    return [seen, await new Promise((resolve) => pty.on("exit", (...status) => resolve(status)))]
  },
  "has the untyped fd, fork and setEncoding": async () => {
    const pty = fork("/bin/sh", ["-c", "printf hi; read line"])
    pty.setEncoding("hex")
    const seen = [isatty(pty.fd), await new Promise((resolve) => pty.onData(resolve))]
    pty.kill()
    return seen
  },
  "leaves alone what a program that ended by itself has detached": async () => {
    const { pty, exit, output, sees } = sh(
      "trap '' HUP; setsid sleep 600 & echo $!; nohup sleep 600 >/dev/null 2>&1 & echo $!.; read x",
    )
    await sees(".")
    pty.onExit(() => pty.destroy())
    pty.write("\r")
    await exit
    // A kill after exit would begin on the next timer, and so before this one.
    await sleep(100)
    const jobs = output().match(/\d+/g).map(Number)
    const states = jobs.map((pid) => stateOf(pid) !== "Z")
    for (const pid of jobs) process.kill(pid, "SIGKILL")
    return states
  },
  "runs as another user, if the host may": () =>
    outputOf("id -u; id -g", process.getuid() === 0 ? { uid: 65534, gid: 65533, cwd: "/" } : {}),
}

/** What node-pty gets wrong, or gets right only by luck. */
const better = {
  lastByte: async () => {
    const programs = Array.from({ length: 8 }, () => sh("head -c 200000 /dev/zero"))
    const paused = sh("echo held")
    paused.pty.pause()
    await Promise.all([...programs, paused].map(({ exit }) => exit))
    return [...new Set(programs.map(({ output }) => output().length)), paused.output()]
  },
  largeWrite: () =>
    outputOf("stty raw -echo; printf go; head -c 8000000 | wc -c", {}, async ({ pty, sees }) => {
      await sees("go")
      pty.write("x".repeat(8_000_000))
    }),
  unreadInput: async () => {
    const deaf = sh("stty raw -echo; echo go; exec sleep 600")
    await deaf.sees("go")
    deaf.pty.write("x".repeat(1_000_000))
    deaf.pty.kill("SIGKILL")
    await deaf.exit
    return outputOf("sleep 0.1", {}, async () => deaf.pty.write("late"))
  },
  orphans: async () => {
    const { pty, exit, output, sees } = sh("trap '' HUP; setsid sleep 600 & echo $!; trap - HUP; exec sleep 600")
    await sees("\n")
    pty.kill()
    await exit
    await until(() => stateOf(Number.parseInt(output(), 10)) === "Z")
    return "ended"
  },
  deafToHangUp: async () => {
    const { pty, exit, sees } = sh("trap '' HUP; echo go; exec sleep 600")
    await sees("go")
    pty.kill()
    return exit
  },
  killedBySignal: async () => {
    const { pty, exit, output, sees } = sh("trap '' HUP; setsid sleep 600 & echo $!; exec sleep 600")
    await sees("\n")
    pty.kill("SIGKILL")
    await exit
    pty.kill()
    await until(() => stateOf(Number.parseInt(output(), 10)) === "Z")
    return "ended"
  },
  afterExit: async () => {
    const { pty, exit } = sh(":")
    await exit
    return thrownBy(() => [pty.resize(5, 5), pty.write("x"), pty.kill("SIGKILL"), pty.kill(), pty.pause()])
  },
  undefinedVariable: () => outputOf("echo ${GONE-unset}", { env: { GONE: undefined } }),
  throwingListener: async () => {
    const uncaught = new Promise((resolve) => process.once("uncaughtException", ({ message }) => resolve(message)))
    const { pty, exit, output } = sh("echo one; sleep 0.05; echo two")
    const listener = pty.onData(() => {
      listener.dispose()
      throw new Error("from a listener")
    })
    await exit
    return [await uncaught, output()]
  },
}

const play = async (scenes) => {
  const results = {}
  for (const [name, scene] of Object.entries(scenes))
    results[name] = await Promise.race([scene(), sleep(20_000, "hung", { ref: false })])
  return results
}

console.log(
  JSON.stringify({ same: await play(same), better: process.argv[2] === "node-pty" ? {} : await play(better) }),
)
