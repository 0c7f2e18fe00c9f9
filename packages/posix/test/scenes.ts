// Programs and states, with the right answer to "is it waiting for input?" at each step.

interface Step {
  /** Typed first. */
  type?: { text?: string; keys?: Array<string>; secret?: string }
  /** For a state with no prompt: the line which shows that it has been reached. */
  after?: string
  reason: "input" | "timeout" | "idle" | "exit"
  hidden?: boolean
  /** Already printed when the wait ends, so an early answer fails. */
  shows?: string
}

const waits = (shows: string, text?: string): Step => ({ reason: "input", shows, type: text ? { text } : undefined })
const works = (after: string, text?: string): Step => ({ reason: "timeout", after, type: text ? { text } : undefined })
const ends = (text: string): Step => ({ reason: "exit", type: { text } })
const presses = (key: string, shows: string): Step => ({ reason: "input", shows, type: { keys: [key] } })

type Programs = Record<
  "python3" | "python313" | "zsh" | "git" | "vim" | "less" | "node" | "waiter" | "narrow" | "busybox",
  string
>

export const scenesFor = (programs: Programs, isRoot: boolean) => {
  const { python3, python313, zsh, git, vim, less, node, waiter, narrow, busybox } = programs
  const sh = (script: string) => ["sh", "-c", script]
  const python = (code: string) => [python3, "-uc", code]
  const scene = (name: string, command: Array<string>, ...steps: Array<Step>) => ({ name, command, steps })
  const shellSteps = [
    waits(""),
    waits("42\n", "sleep 0.3; echo $((6 * 7))\n"),
    works("^asleep$", "echo asleep; sleep 600\n"),
    presses("Ctrl+C", "^C"),
    waits("49\n", "sleep 600 & echo $((7 * 7))\n"),
  ]
  const pythonSteps = [waits(">>> "), waits("42\n>>> ", "import time; time.sleep(0.4); 6 * 7\n"), ends("exit()\n")]
  const repository = `${git} init -q . && echo a >f && ${git} add f && echo b >f`

  return [
    scene("bash", ["bash", "--norc"], ...shellSteps),
    scene("zsh", [zsh, "-f"], ...shellSteps),
    scene("sh", ["sh"], ...shellSteps),
    scene(
      "bash, with a stopped reader",
      ["bash", "--norc"],
      waits(""),
      waits("", "cat\n"),
      presses("Ctrl+Z", "Stopped"),
      works("^asleep$", "echo asleep; sleep 600\n"),
    ),
    scene("the system's Python", [python3, "-q"], ...pythonSteps),
    scene("Python 3.13", [python313, "-q"], ...pythonSteps),
    scene("Node", [node], waits("> "), waits("42\n> ", "for (const t = Date.now(); Date.now() < t + 300; ); 6 * 7\n")),
    scene("pdb", python("x = 6 * 7; breakpoint(); x"), waits("(Pdb) "), waits("42\n(Pdb) ", "p x\n")),
    scene("git add -p", sh(`${repository} && ${git} add -p`), waits("Stage this hunk"), ends("y\n")),
    scene(
      "vim",
      [vim, "-u", "NONE", "-N", "file"],
      waits("~"),
      waits("hello", "ihello"),
      presses("Escape", "hello"),
      ends(":wq\n"),
    ),
    scene("less", sh(`seq 200 >f; ${less} f`), waits("23"), presses("G", "(END)"), ends("q")),
    scene("less, at the end of a pipe", sh(`seq 1000000 | ${less}`), waits("23"), presses("Space", "46")),
    scene(
      "a password prompt",
      python("import getpass; input(f'{len(getpass.getpass())} letters? ')"),
      { ...waits("Password:"), hidden: true },
      { reason: "input", type: { secret: "hunter2" }, shows: "7 letters? " },
    ),
    scene("the head of a pipeline", sh("cat | sleep 600"), waits(""), waits("line", "line\n")),
    scene(
      "a pipeline that reads by sendfile",
      sh(`${busybox} cat | ${busybox} cat`),
      waits(""),
      waits("line", "line\n"),
    ),
    scene("a read of /dev/tty", sh("printf 'name? '; cat /dev/tty </dev/null"), waits("name? ")),
    scene(
      "a prompt printed long before the read",
      sh("printf 'name? '; sleep 1; printf now; read x"),
      waits("name? now"),
    ),
    scene("a read with a long timeout", ["bash", "-c", "read -t 600 -p 'quick? '"], waits("quick? ")),
    scene("a line that is not finished", sh("read x"), waits(""), waits("half", "half"), ends("\n")),
    scene(
      "a thread that reads",
      python("import threading as t, time; t.Thread(target=input, args=['thread? ']).start(); time.sleep(600)"),
      waits("thread? "),
    ),
    ...["readv", "poll", "ppoll", "select", "pselect", "epoll", "nested", "high"].map((call) =>
      scene(`a wait by ${call}`, [waiter, call], waits(`${call}? `)),
    ),
    scene(
      "a poll that was stopped and continued",
      sh(`exec 3<&0; ${waiter} poll <&3 & sleep 0.3; kill -STOP $!; sleep 0.1; kill -CONT $!; echo go; wait`),
      { ...waits(""), after: "go$" },
    ),

    scene("a sleep", sh("echo go; sleep 600"), works("^go$")),
    scene("a busy loop", sh("echo go; while :; do :; done"), works("^go$")),
    scene("a pipeline that reads no terminal", sh("echo go; sleep 600 | cat"), works("^go$")),
    scene("what only looks like a prompt", sh("printf 'Continue? [y/n] '; sleep 600"), works("Continue")),
    scene("steady output", sh("while :; do echo tick; sleep 0.02; done"), works("^tick$")),
    scene("a poll for a hang-up alone", [waiter, "hangup"], works("hangup")),
    scene("a Node timer", [node, "-e", "console.log('go'); setTimeout(() => {}, 6e5)"], works("^go$")),
    scene(
      "a select on a pipe",
      python("import os, select; print('go'); select.select(os.pipe()[:1], [], [])"),
      works("^go$"),
    ),
    scene(
      "a read of another terminal",
      python("import os; t = os.openpty(); print('go'); os.read(t[1], 1)"),
      works("^go$"),
    ),
    scene(
      "a reader that is stopped",
      sh("exec 3<&0; cat <&3 & sleep 0.3; kill -STOP $!; echo go; sleep 600"),
      works("^go$"),
    ),

    // The kernel's answer cannot be made out, so the screen decides.
    scene("a poll of very many descriptors", [waiter, "crowd"], waits("crowd? ")),
    scene("a 32-bit program", sh(`printf 'name? '; ${narrow}`), waits("name? ")),

    // Like sudo, it is closed to its own user. Only root can tell, and anyone else falls back to silence.
    scene("a program that cannot be inspected", [waiter, "private"], {
      after: "now$",
      reason: isRoot ? "input" : "idle",
    }),
  ]
}
