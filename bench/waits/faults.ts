// Programs on which a wait once went wrong, or which are made to mislead one. Each new fault adds a step here.
import { peer } from "../../scripts/peers.js"
import { pause, script } from "./nodePrograms.js"
import { type Program, work } from "./Program.js"
import { bash, line, overSsh, withFile } from "./programs.js"

const withReadline = (body: string) =>
  script(`
    import { createInterface } from "node:readline/promises"
    const reader = createInterface(process.stdin, process.stdout)
    const longPause = () => new Promise((resolve) => setTimeout(resolve, 2e3))
    ${body}`)

export const faults: ReadonlyArray<Program> = [
  {
    name: "reports that begin as requests do",
    start: withReadline(`
      console.log("Type checking...")
      await longPause()
      await reader.question("Name: ")
      console.log("Select queries are running")
      await longPause()
      await reader.question("Town: ")
      console.log("Press releases to publish")
      await longPause()
      await reader.question("Street: ")`),
    steps: [
      [undefined, /Name: /],
      ["ann\n", /Town: /],
      ["rome\n", /Street: /],
    ],
  },
  {
    name: "questions that begin as reports do",
    start: withReadline(`
      setInterval(() => {}, 500)
      const questions = ["Billing address: ", "Encoding: ", "Rating (1-5): ", "Discount of 50% ", "请输入姓名：", "ما اسمك؟ "]
      for (const question of [...questions, "Your name ", "The end: "]) await reader.question(question)`),
    steps: [
      [undefined, /Billing address: /],
      ["here\n", /Encoding: /],
      ["utf8\n", /Rating/],
      ["5\n", /Discount/],
      ["no\n", /姓名/],
      ["ann\n", /اسمك/],
      ["ann\n", /Your name/],
      ["ann\n", /The end/],
    ],
  },
  {
    name: "reports that end as questions do",
    start: withReadline(`
      await reader.question("Name: ")
      process.stdout.write("Result: ")
      ${pause}
      console.log("fine")
      await reader.question("Town: ")
      console.log("Is the cache warm?")
      ${pause}
      await reader.question("Street: ")`),
    steps: [
      [undefined, /Name: /],
      ["ann\n", /Town: /],
      ["rome\n", /Street: /],
    ],
  },
  {
    name: "an event loop that draws its own prompts",
    start: script(`
      import { once } from "node:events"
      setInterval(() => {}, 500)
      for (const question of ["Billing address: ", "名前は？", "Continue (y/n) ", "The end: "]) {
        process.stdout.write(question)
        await once(process.stdin, "data")
      }`),
    steps: [
      [undefined, /Billing address: /],
      ["here\n", /名前/],
      ["ann\n", /Continue/],
      ["y\n", /The end/],
    ],
  },
  {
    name: "an event loop that awaits a socket",
    start: withReadline(`
      import { once } from "node:events"
      import { spawn } from "node:child_process"
      await reader.question("Name: ")
      console.log("Enter key accepted")
      await once(spawn("sh", ["-c", "sleep 2; echo"]).stdout, "data")
      await reader.question("Town: ")`),
    steps: [
      [undefined, /Name: /],
      ["ann\n", /Town: /],
    ],
  },
  {
    name: "questions and reports behind ssh",
    start: (directory) => overSsh(directory, ...bash),
    steps: [
      [undefined, /[$#] /],
      [`echo Type checking...; sleep ${work}; touch done\n`, "done"],
      ['read -p "$(echo Billing) address: " answer\n', /Billing address: /],
      ["here\n", /bash-.*[$#] /],
      [`printf '50%% '; sleep ${work}; touch done\n`, "done"],
      ["python3 -q\n", />>> /],
      ["for n in 1, 2:\n", /\.\.\. /],
      [`  __import__("time").sleep(${work}); print(n * 1111)\n`, /\.\.\. /],
      ["\n", /2222/],
    ],
  },
  {
    name: "emacs",
    start: (directory) => withFile(directory, line(peer("emacs"), "-nw", "-q", "--no-splash", "b.py")),
    steps: [
      [undefined, /row_20 /],
      [{ keys: ["Alt+:"] }, /Eval:/],
      ['(start-process "job" nil "timeout" "12" "sh" "-c" "while :; do :; done")\n', /#<process job>/],
      [{ keys: ["Ctrl+V"] }, /L3\d|L4\d|row_4\d/],
      [{ keys: ["Ctrl+X", "Ctrl+F"] }, /Find file/],
    ],
  },
  {
    name: "keys that a prompt ignores",
    start: () => ({ command: peer("fish"), shellIntegration: true }),
    steps: [[undefined, /[#>] /], [{ keys: ["Ctrl+C"] }], ["echo 42 | tr 2 3\n", /43/], [{ keys: ["Ctrl+Z"] }]],
  },
  {
    name: "busybox cat",
    start: () => line(peer("busybox"), "sh"),
    steps: [[undefined, /[$#] /], ["cat | cat\n"], ["hello\n", /hello\s+hello/]],
  },
]
