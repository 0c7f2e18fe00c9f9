import { defineNamed } from "../NamedCommand.js"
import { print } from "../print.js"

const sample = (lines: string): string => `\`\`\`sh\n${lines}\n\`\`\``

const text = `---
name: ptyard
description: Run interactive or long-lived programs (dev servers, REPLs, debuggers, editors, prompts, long builds) in terminals that stay between your shell calls, and wait on them without sleeping. Use it in place of tmux, nohup, & and sleep.
---

# ptyard

Each command waits for the program and prints only what is new. Never sleep, and never poll. Names belong to this
project. Messages on stderr are ptyard's own. In a sandbox these commands fail: use the tools of \`ptyard mcp\`, or pass
the error's advice on to the user.

Start a server, and wait until it says that it is ready. Starting it again reuses it.

${sample(`ptyard start web --pattern 'Serving HTTP' -- python3 -m http.server 0 --bind 127.0.0.1
ptyard read web --pattern 'error|Serving' --tail 20
ptyard restart web --pattern 'Serving HTTP'`)}

\`send\` enters each argument as a line, once the program asks for it. Use \`--text\` for a block of code, and
for a program that takes a line without asking, as a watcher does.

${sample(`ptyard start py -- python3
ptyard send py 'x = 6' 'x * 7'
ptyard send py --text 'def f():
    return x

'`)}

With no command, \`start\` gives a shell. \`exec\` runs a command there, also after ssh or su, with exactly its output
and status. 2 is a refused line. 123 is no result, as at a question, which \`send\` answers. 124 is a timeout (30 s, or
\`--timeout SECONDS\`): the program runs on, and \`wait\` goes on waiting.

${sample(`ptyard start sh
ptyard exec sh 'cd / && ls' && echo passed
ptyard send sh 'sleep 600' --no-wait
ptyard send sh --key Ctrl+C || echo interrupted`)}

For a full-screen program you get its screen. Press keys with \`--key\`, and use \`--screen PATTERN\` to wait for a row.
A note says which entry is highlighted. \`--click TEXT\` and \`--scroll N\` use the mouse, and
\`ptyard screen NAME --output FILE.png\` takes a picture. In one \`send\`, \`--text\` always goes before the keys.

${sample(`ptyard start ed -- vim notes.txt
ptyard send ed --text 'ihello' --key Escape
ptyard screen ed
ptyard send ed ':wq' --until exit`)}

Run jobs side by side; \`wait\` exits with the status of the first to end. Long output is cut to its ends and its
errors, or with \`--filter PATTERN\` to the lines that match. \`read\` has the rest.

${sample(`ptyard start build --no-wait -- sh -c 'seq 5000'
ptyard wait build --timeout 600
ptyard read build --pattern '^2500$' --context 2 --numbers`)}

At a password prompt, ask the user to run \`ptyard attach NAME\` and type it, then \`ptyard wait NAME --until input\`.
Kill what you no longer need.

${sample(`ptyard list
ptyard kill web py sh ed build`)}
`

export const skill = defineNamed({
  summary: "Print a SKILL.md that teaches an agent these commands",
  usage: "skill",
  description: "Prints a short SKILL.md that teaches an agent with a shell to use named terminals.",
  example: "ptyard skill > .claude/skills/ptyard/SKILL.md",
  takes: [0, 0],
  options: {},
  run: () => print(text).then(() => 0),
})
