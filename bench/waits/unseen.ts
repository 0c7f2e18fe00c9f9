// Programs that the rules had never met when docs/performance.md's first count was taken. Six steps each.
import { symlinkSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { peer } from "../../scripts/peers.js"
import { pause } from "./nodePrograms.js"
import { type Program, type Step, work } from "./Program.js"
import { bash, line, overSsh, shell, withFile } from "./programs.js"

const key = (...keys: Array<string>) => ({ keys })
const sh = (script: string) => line("sh", "-c", script)

const withLibraries = (source: string) => (directory: string) => {
  symlinkSync(peer("morePromptLibraries"), join(directory, "node_modules"))
  writeFileSync(join(directory, "main.mjs"), source)
  return line(process.execPath, "main.mjs")
}

/** A sum, silent work, work after half a line, and a question with its answer, in some language. */
const repl = (
  name: string,
  start: Program["start"],
  prompt: RegExp,
  [sum, silent, halfLine, question]: readonly [string, string, string, string],
): Program => {
  const steps: Array<Step> = [
    [undefined, prompt],
    [`${sum}\n`, /42/],
    [`${silent}\n`, "done"],
    [`${halfLine}\n`, /VIN/],
    [`${question}\n`, /NAME\?/],
    ["ann\n", /ANN/],
  ]
  return { name, start, steps }
}

export const unseen: ReadonlyArray<Program> = [
  shell("tcsh", () => line(peer("tcsh"), "-f")),
  shell("mksh behind ssh", (directory) => overSsh(directory, peer("mksh"))),
  shell("elvish", () => line(peer("elvish"), "-norc")),
  shell(
    "bash inside GNU screen",
    (directory) => ({ ...line(peer("screen"), "-c", "/dev/null", ...bash), env: { SCREENDIR: directory } }),
    /bash-.*[$#] /,
  ),
  repl("nushell", () => line(peer("nu"), "-n", "--no-history"), /> /, [
    "6 * 7",
    `sleep ${work}sec; touch done`,
    `print -n half; sleep ${work}sec; "vin" | str upcase`,
    'input ("name? " | str upcase) | str upcase',
  ]),
  repl("irb", () => line(peer("irb"), "-f"), /irb.*> /, [
    "6 * 7",
    `sleep ${work}; File.write("done", "")`,
    `print "half"; sleep ${work}; "vin".upcase`,
    'print "name? ".upcase; STDIN.gets.upcase',
  ]),
  repl("php", () => line(peer("php"), "-a"), /php > /, [
    "echo 6 * 7;",
    `usleep(${work}e6); touch("done");`,
    `echo "half"; usleep(${work}e6); echo strtoupper("vin");`,
    'echo strtoupper("name? "); echo strtoupper(fgets($in = fopen("php://stdin", "r")));',
  ]),
  repl("jshell", () => line(peer("jshell")), /jshell> /, [
    "6 * 7",
    `Thread.sleep((long) ${work}e3); new File("done").createNewFile()`,
    `System.out.print("half"); Thread.sleep((long) ${work}e3); System.out.println("vin".toUpperCase())`,
    'System.out.print("name? ".toUpperCase()); System.out.println(new Scanner(System.in).nextLine().toUpperCase())',
  ]),
  repl("IPython", () => line(peer("ipython3"), "--no-banner"), /In \[1\]:/, [
    "6 * 7",
    `import asyncio; await asyncio.sleep(${work}); open("done", "w").close()`,
    `print("half", end="", flush=True); await asyncio.sleep(${work}); "vin".upper()`,
    'input("name? ".upper()).upper()',
  ]),
  repl("guile", () => line(peer("guile"), "-q"), /guile-user\)> /, [
    "(* 6 7)",
    `(begin (usleep ${work * 1e6}) (close (open-output-file "done")))`,
    `(begin (display "half") (force-output) (usleep ${work * 1e6}) (string-upcase "vin"))`,
    '(begin (display (string-upcase "name? ")) (force-output) (string-upcase (symbol->string (read))))',
  ]),
  repl("perl's debugger", () => line("perl", "-de", "0"), /DB<1> /, [
    "p 6 * 7",
    `select undef, undef, undef, ${work}; open F, ">done"`,
    `$| = 1; print "half"; select undef, undef, undef, ${work}; print uc "vin"`,
    'print uc "name? "; print uc <STDIN>',
  ]),
  repl("deno", () => ({ ...line(peer("deno"), "repl", "-qA"), env: { DENO_NO_UPDATE_CHECK: "1" } }), /> /, [
    "6 * 7",
    `await new Promise((r) => setTimeout(r, ${work}e3)); Deno.createSync("done")`,
    `process.stdout.write("half"); await new Promise((r) => setTimeout(r, ${work}e3)); "vin".toUpperCase()`,
    'prompt("name?".toUpperCase()).toUpperCase()',
  ]),
  {
    name: "gnuplot",
    start: () => line(peer("gnuplot")),
    steps: [
      [undefined, /gnuplot> /],
      ["print 6 * 7\n", /42/],
      [`pause ${work}; system "touch done"\n`, "done"],
      ["set terminal dumb; plot sin(x)\n", /-10 /],
      ['pause -1 "Hit return" . " to go on"\n', /Hit return to go on/],
      ["\n", /gnuplot> /],
    ],
  },
  {
    name: "redis-cli",
    start: () =>
      sh(`${peer("redis-server")} --port 0 --unixsocket s --save '' > log &
          until [ -S s ]; do sleep 0.1; done; exec ${peer("redis-cli")} -s s`),
    steps: [
      [undefined, /s> /],
      ["incrby n 41\n", /\) 41/],
      ["incr n\n", /42/],
      [`blpop none ${work}\n`, /nil/],
      ["multi\n", /TX/],
      ["exec\n", /empty/],
    ],
  },
  {
    name: "sftp",
    start: (directory) => withFile(directory, line(peer("sftp"), "-D", "/usr/lib/openssh/sftp-server")),
    steps: [
      [undefined, /sftp> /],
      ["ls\n", /b\.py/],
      ["get b.py c.py\n", /100%/],
      [`!sleep ${work}; touch done\n`, "done"],
      ["help\n", /Synonym/],
      ["cd nowhere\n", /No such/],
    ],
  },
  {
    name: "fdisk",
    start: () => sh(`truncate -s 10M disk; exec ${peer("fdisk")} disk`),
    steps: [
      [undefined, /help\): /],
      ["n\n", /default p/],
      ["\n", /Partition number/],
      ["\n", /First sector/],
      ["\n", /Last sector/],
      ["\n", /Created/],
    ],
  },
  {
    name: "gpg making a key",
    start: () => line(peer("gpg"), "--full-generate-key"),
    steps: [
      [undefined, /selection\? /],
      ["1\n", /keysize/],
      ["2048\n", /valid for/],
      ["0\n", /correct/],
      ["y\n", /Real name/],
      ["Ann Example\n", /Email/],
    ],
  },
  {
    name: "npm init",
    start: () => ({ ...line("npm", "init"), env: { npm_config_update_notifier: "false" } }),
    steps: [
      [undefined, /package name: /],
      ["app\n", /version: /],
      ["\n", /description: /],
      ["An app\n", /entry point: /],
      ["\n", /test command: /],
      ["\n", /git repository: /],
    ],
  },
  {
    name: "Inquirer with ora",
    start: withLibraries(`
      import { checkbox, confirm, input, password } from "@inquirer/prompts"
      import ora from "ora"
      await input({ message: "Project name" })
      await checkbox({ message: "Features", choices: ["Router", "Linter"] })
      const turning = ora("Installing").start()
      ${pause}
      turning.succeed("Installed")
      await password({ message: "Token", mask: true })
      await confirm({ message: "Deploy" })`),
    steps: [
      [undefined, /Project name/],
      ["app\n", /Linter/],
      [key("Down"), /Linter/],
      [key("Space"), /Linter/],
      [key("Enter"), /Token/],
      ["abc\n", /Deploy/],
    ],
  },
  {
    name: "Enquirer",
    start: withLibraries(`
      import enquirer from "enquirer"
      const ask = (type, message, more) => enquirer.prompt({ type, name: "answer", message, ...more })
      await ask("input", "Your name")
      await ask("autocomplete", "Flavour", { choices: ["Almond", "Banana", "Cherry"] })
      console.log("Asking the kitchen")
      ${pause}
      await ask("toggle", "Sprinkles")
      await ask("numeral", "Scoops")`),
    steps: [
      [undefined, /Your name/],
      ["ann\n", /Cherry/],
      [{ text: "ban" }, /Banana/],
      [key("Enter"), /Sprinkles/],
      [key("Right"), /Sprinkles/],
      [key("Enter"), /Scoops/],
    ],
  },
  {
    name: "ranger",
    start: (directory) =>
      withFile(
        directory,
        line(peer("ranger"), "--clean", "--cmd=set flushinput false", "--cmd=set viewmode multipane"),
      ),
    steps: [
      [undefined, /b\.py/],
      [{ data: "G" }],
      [":mkdir sub\n", /sub/],
      [`:shell sleep ${work}; touch done\n`, "done"],
      [{ data: "o" }, /sort/],
      [key("Escape")],
    ],
  },
  {
    name: "htop",
    start: () => sh(`exec ${peer("htop")} -p $$`),
    steps: [
      [undefined, /Quit/],
      [key("F6"), /Sort by/],
      [key("Down")],
      [key("Escape"), /Quit/],
      [{ data: "h" }, /any key/],
      [key("Space"), /Quit/],
    ],
  },
  {
    name: "Midnight Commander",
    start: (directory) => withFile(directory, line(peer("mc"), "-u")),
    steps: [
      [undefined, /Quit/],
      [key("End")],
      [key("F3"), /row_20 /],
      [key("F10"), /Mkdir/],
      [`sleep ${work}; touch done\n`, "done"],
      [key("F7"), /directory name/],
    ],
  },
  {
    name: "tig",
    start: (directory) =>
      withFile(
        directory,
        sh(`echo "sleep ${work}; touch done" > job; git init -q; git add .; git -c user.name=Ann -c user.email=ann@example.com commit -qm "Add rows"
            exec ${peer("tig")}`),
      ),
    steps: [
      [undefined, /Add rows/],
      [key("Enter"), /row_5 /],
      [key("PageDown")],
      [{ data: "q" }],
      [{ data: "h" }, /keybindings/],
      [`:!sh job\n`, "done"],
    ],
  },
  {
    name: "micro",
    start: (directory) => withFile(directory, line(peer("micro"), "b.py")),
    steps: [
      [undefined, /row_20 /],
      [key("Ctrl+End"), /200/],
      [{ text: "x = 1" }, /1/],
      [key("Ctrl+E"), />/],
      ["save done\n", "done"],
      [key("Ctrl+F"), /Find/],
    ],
  },
]
