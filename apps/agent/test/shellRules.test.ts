import { execFileSync } from "node:child_process"
import { shellQuote } from "@ptyard/core"
import { expect, test } from "vitest"
import { patternsForScript, wordingOf } from "../src/opencode/shellRules.js"
import { plainCommand } from "../src/plainCommand.js"

const patternsFor = (rules: Record<string, string>, [command, ...args]: Array<string>, env = {}) => {
  const { line, restricted } = wordingOf(
    { command: command!, args, env, commandLine: [command!, ...args].map(shellQuote).join(" ") },
    Object.entries(rules).map(([pattern, action]) => ({ permission: "bash", pattern, action })),
  )
  return [line, ...restricted]
}

test.each([
  [{}, ["git push"]],
  [{ "*": "deny", "git *": "allow" }, ["git push"]],
  [{ "*": "deny", "'git' *": "allow" }, ["'git' 'push'"]],
  [{ "git *": "ask", "'git' 'push'": "allow" }, ["'git' 'push'"]],
  [{ "git push *": "deny", "'git' *": "allow" }, ["'git' 'push'", "git push"]],
  [{ "*'git' 'push'*": "deny", "git *": "allow" }, ["git push", "'git' 'push'"]],
  [{ "git *": "deny", "git pus? *": "allow" }, ["git push"]],
  [{ "'git' 'push' *": "deny", "*": "allow" }, ["git push"]],
])("under %j, git push is asked as %j", (rules, patterns) => {
  expect(patternsFor(rules, ["git", "push"])).toEqual(patterns)
})

test.each([
  [["/usr/bin/git", "push"], {}, ["git push"]],
  [["git", "push"], { GIT_TRACE: "1" }, ["git push"]],
  [["bash", "-lc", "cd x && A='b c' git push -f | tee log"], {}, ["git push -f"]],
  [["sh", "-e", "-c", "if true; then git push; fi; echo $(rm x)"], {}, ["git push", "rm x"]],
  [["sh", "-c", `echo 'a; git push' "b; git push"`], {}, []],
  [["python3", "-c", "git push"], {}, []],
])("a rule reaches into %j with %j", (words, env, inner) => {
  expect(patternsFor({ "*": "ask", "git push *": "deny", "rm *": "ask" }, words, env).slice(1)).toEqual(inner)
})

test("where the rules cannot be read, both forms are asked about", () => {
  const request = { command: "git", args: ["push"], env: {}, commandLine: "'git' 'push'" }
  expect(wordingOf(request, undefined)).toMatchObject({ line: "git push", restricted: ["'git' 'push'"] })
})

test("a shell reads the plain form back as the same words", () => {
  const words = ["HEAD~1", "~", "#a", "a#b", "naïve", "", "a b", "it's", "*", "$HOME", "a\nb", "--x=1", "{a,b}"]
  const line = plainCommand("printf", ["%s\\0", ...words])
  expect(line).toContain(" HEAD~1 '~' '#a' a#b naïve ")
  expect(execFileSync("bash", ["-c", line], { encoding: "utf8" }).split("\0").slice(0, -1)).toEqual(words)
})

test.each([
  ["npm run build 2>&1 | tail && rm -r dist", ["npm run build 2>&1", "tail", "rm -r dist"]],
  ["for name in a b; do A=1 /usr/bin/git  push; done", ["A=1 /usr/bin/git  push", "git push"]],
  [`echo "$(git push)"`, [`echo "$(git push)"`, "git push"]],
  ["sh -c 'cd x; git push'", ["sh -c 'cd x; git push'", "cd x", "git push"]],
  ["git commit -m 'then; git push'", ["git commit -m 'then; git push'"]],
  ["done", []],
  ["# Let's publish\ngit push\n# that's all", ["git push"]],
  ["ls # don't stop \\\ngit push 'origin'", ["ls # dont stop", "git push 'origin'"]],
  ["cat <<'END'\nit's\nEND\ngit push 'origin'", ["cat <<'END'", "its", "END", "git push 'origin'"]],
  ["echo $'it\\'s'; git push 'origin'", ["echo $'it\\'s'", "git push 'origin'"]],
  ["echo $# 'a; b' \"# it's\"", ["echo $# 'a; b' \"# it's\""]],
  [`for line in "$(git push)"; do :; done`, ["git push", ":"]],
])("entered at a prompt, %j is asked as %j", (script, patterns) => {
  expect(patternsForScript(script, [{ permission: "bash", pattern: "git push *", action: "deny" }])).toEqual(patterns)
})
