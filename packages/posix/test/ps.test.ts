import { describe, expect, it } from "vitest"
import { isInteractive, sessionsOf } from "../src/processes/inferences.js"
import { programName, unknownSession } from "../src/processes/ProcessTable.js"
import { parseRows } from "../src/processes/ps.js"
import { parseModes } from "../src/terminal/stty.js"

// The samples are written after macOS's manual pages and the source of its `ps`. None was captured on a Mac.
describe("output in macOS's form", () => {
  it("gives each living process of ps", () => {
    const rows = parseRows(
      [
        "    1     0     1     0 ??       Ss   Mon Mar  3 09:05:07 2025     /sbin/launchd",
        "  812   790   812   840 ttys003  Is   Tue Dec 30 23:59:59 2025     -zsh",
        "  840   812   840   840 ttys003  U+   Thu Jan  1 00:00:01 2026     /Applications/My App/tool --at 10:00:00 2026",
        "  841   840   840   840 ttys003  Z+   Thu Jan  1 00:00:01 2026     <defunct>",
        "99998   812 99998   840 ttys003  ?NE  Thu Jan  1 00:00:02 2026     (sleep)",
      ].join("\n"),
    )
    expect(rows).toMatchObject([
      { pid: 1, terminal: undefined, foreground: -1, leadsSession: true, started: 20250303090507 },
      { pid: 812, parent: 790, terminal: "ttys003", foreground: 840, state: "S", commandLine: "-zsh" },
      { pid: 840, state: "D", leadsSession: false, commandLine: "/Applications/My App/tool --at 10:00:00 2026" },
      { pid: 99998, group: 99998, started: 20260101000002 },
    ])
  })

  it("gives the modes of stty, and no guess when they are not there", () => {
    const settings = (flags: string) =>
      `speed 38400 baud; 24 rows; 80 columns;\nlflags: ${flags} echoe echok echoke -echonl echoctl\n\t-echoprt -altwerase\n`
    expect(parseModes(settings("icanon isig iexten -echo"))).toEqual({ echo: false, lineMode: true })
    expect(parseModes(settings("-icanon -isig -iexten echo"))).toEqual({ echo: true, lineMode: false })
    expect(parseModes("")).toBeUndefined()
  })
})

describe("a hidden session", () => {
  const row = (pid, parent, group, more = {}) => ({ pid, parent, group, started: 1, leadsSession: false, ...more })
  const shell = row(10, 2, 10, { leadsSession: true, terminal: "ttys001" })
  const seen = (pid, started = 1) => new Map([[pid, { started, session: 10 }]])

  it.each([
    ["is its terminal's leader's", [shell, row(11, 1, 11, { terminal: "ttys001" })], new Map(), 10],
    ["is its own after setsid", [shell, row(11, 10, 11, { leadsSession: true })], seen(11), 11],
    ["stays as it was seen, once the terminal has gone", [row(12, 1, 11)], seen(12), 10],
    ["is not that of an earlier process with its pid", [row(12, 1, 11)], seen(12, 0), 11],
    ["is that of another in its group", [row(12, 1, 11), row(13, 1, 11)], seen(12), 10],
    ["is that of a job's parent", [row(11, 1, 11), row(12, 11, 12)], seen(11), 10],
    ["is that of the dead leader of its group", [row(12, 1, 10)], new Map(), 10],
    [
      "is unknown for a job that was never seen with its shell",
      [row(11, 1, 11), row(12, 11, 11)],
      new Map(),
      unknownSession,
    ],
    ["is unknown for a parent in its child's group", [row(12, 11, 12), row(11, 1, 12)], new Map(), unknownSession],
  ])("%s", (_, rows, before, session) => {
    expect(sessionsOf(rows, before)(rows.at(-1))).toBe(session)
  })
})

it.each([
  ["-zsh", true],
  ["/bin/bash --norc -l", true],
  ["bash --rcfile /var/folders/x/T/ptyard-a/bashrc", true],
  ["bash -o vi", true],
  ["zsh -ic make all", true],
  ["fish --init-command source /tmp/start.fish", true],
  ["sh -c sed -i s/a/b/ file", false],
  ["/bin/bash ./deploy.sh -i", false],
  ["bash --noprofile -eu build.sh", false],
])("knows whether %j is interactive", (commandLine, expected) => {
  expect(isInteractive(commandLine)).toBe(expected)
})

it.each([
  ["-zsh", "zsh"],
  ["/Applications/My App/bin/tool", "tool"],
  ["./run", "run"],
  ["npm exec @scope/tool", "npm exec @scope/tool"],
])("names the program %j", (command, name) => {
  expect(programName(command)).toBe(name)
})
