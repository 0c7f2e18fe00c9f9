import { defineNamed } from "../NamedCommand.js"
import { print } from "../print.js"

const sample = (lines: string): string => `\`\`\`sh\n${lines}\n\`\`\``

const text = `---
name: ptyard
description: Run servers, watchers, REPLs, debuggers, editors and long builds in terminals that stay between your shell calls, and wait on them. Use it in place of tmux, nohup, & and sleep.
---

# ptyard

Each command waits, and prints only what is new. Never sleep or poll. stderr is ptyard's own. In a sandbox
these commands fail: use the tools of \`ptyard mcp\`, or pass the error's advice on to the user.

\`exec\` runs a command in a shell that stays, also after ssh, with exactly its output and status.

${sample(`ptyard start sh
ptyard exec sh 'cd / && ls' && echo passed`)}

Start a server, and wait for its port (a number, or \`any\`) or for a \`--pattern\`. A second start reuses it.

${sample(`ptyard start web --port any -- python3 -m http.server 0 --bind 127.0.0.1
ptyard read web --pattern 'error|Serving' --tail 20`)}

After an edit, ask a watcher with \`--since FILE\`, or you may get an old verdict.

${sample(`echo PASS > a.txt && ptyard start tests --pattern PASS -- tail -f a.txt
echo FAIL >> a.txt
ptyard wait tests --since a.txt --pattern 'PASS|FAIL'`)}

The status is the program's own. Else 0 is success, 2 a refused line, and 123 no result yet, as at a question, which
\`send\` answers. 124 is a timeout (30 s, or \`--timeout SECONDS\`): \`wait\` again. 125 is ptyard's error, a line not
entered, or an exit before what you waited for.

\`send\` enters each line once the program asks for it. \`--text\` types a block.

${sample(`ptyard start py -- python3
ptyard send py 'x = 6' 'x * 7'
ptyard send sh 'sleep 600' --no-wait
ptyard send sh --key Ctrl+C || echo interrupted`)}

A full-screen program gives its screen, and a note of what has the focus. \`--screen PATTERN\` waits for a row, and
\`--click TEXT\` clicks. \`--text\` always goes before keys.

${sample(`ptyard start ed -- vim notes.txt
ptyard send ed --text 'ihello' --key Escape
ptyard send ed ':wq' --until exit`)}

\`wait A B\` gives the first job to end. Long output is cut to its ends and its errors, or by \`--filter PATTERN\`.
\`read\` has the rest.

${sample(`ptyard start build --no-wait -- seq 5000
ptyard wait build --timeout 600
ptyard read build --pattern '^2500$' --numbers`)}

At a password prompt, ask the user to run \`ptyard attach NAME\`. Kill what you no longer need.

${sample("ptyard kill sh web tests py ed build")}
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
