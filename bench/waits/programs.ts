// Shells, REPLs, debuggers, editors, pagers and relays. No marker is typed as it is printed, so no echo passes for one.
import { execFileSync } from "node:child_process"
import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import type { SpawnOptions } from "ptyard"
import { peer } from "../../scripts/peers.js"
import { type Program, type Step, work } from "./Program.js"

export const line = (command: string, ...args: Array<string>): SpawnOptions => ({ command, args })

const shellSteps = (first: RegExp): Array<Step> => [
  [undefined, first],
  ["echo 42 | tr 2 3\n", /43/],
  [`sleep ${work}; touch done\n`, "done"],
  [`printf 'Loading... '; sleep ${work}; echo FIN | tr F V\n`, /VIN/],
  [`sh -c 'sleep ${work}; printf "Name%s " ?; read name; echo hi-$name'\n`, /Name\? /],
  ["ann\n", /hi-ann/],
]

export const bash = ["bash", "--norc", "--noprofile"] as const

export const shell = (name: string, start: Program["start"], first = /[$#%>] /): Program => ({
  name,
  start,
  steps: shellSteps(first),
})

/** A real ssh, whose proxy command is an sshd of its own, so that no port is opened. */
export const overSsh = (directory: string, ...command: Array<string>): SpawnOptions => {
  const [host, user] = [join(directory, "host"), join(directory, "user")]
  for (const key of [host, user])
    execFileSync(join(dirname(peer("ssh")), "ssh-keygen"), ["-qt", "ed25519", "-N", "", "-f", key])
  if (process.getuid?.() === 0) mkdirSync("/run/sshd", { recursive: true })
  writeFileSync(join(directory, "known"), `far ${readFileSync(`${host}.pub`)}`)
  const server = `${peer("sshd")} -i -f /dev/null -h ${host} -oAuthorizedKeysFile=${user}.pub -oStrictModes=no -oSetEnv=HOME=${directory}`
  const options = [
    `ProxyCommand=${server}`,
    `UserKnownHostsFile=${directory}/known`,
    "KexAlgorithms=curve25519-sha256",
    "IdentityAgent=none",
  ]
  return line(
    peer("ssh"),
    "-tF",
    "none",
    "-i",
    user,
    ...options.map((option) => `-o${option}`),
    "far",
    `cd ${directory};`,
    ...command,
  )
}

export const withFile = (directory: string, start: SpawnOptions): SpawnOptions => {
  writeFileSync(
    join(directory, "b.py"),
    Array.from({ length: 200 }, (_, index) => `row_${index + 1} = True\n`).join(""),
  )
  return start
}

const editorSteps: Array<Step> = [
  [undefined, /row_20 /],
  [{ data: "G" }, /Bot/],
  [{ data: "j" }],
  [{ data: "o" }],
  [{ text: "x = 1\n" }],
  [{ keys: ["Escape"] }],
  [":w done\n", "done"],
  [`:!sleep ${work}; touch done\n`, "done"],
]

const python = (name: "python3" | "python3.13"): Program => ({
  name,
  start: () => line(peer(name), "-q"),
  steps: [
    [undefined, />>> /],
    ["6 * 7\n", /42/],
    [`import time; time.sleep(${work}); open("done", "w").close()\n`, "done"],
    ["import threading; threading.Thread(target=threading.Event().wait, daemon=True).start()\n"],
    ['input("Colour" + "? ").upper()\n', /Colour\? /],
    ["red\n", /RED/],
  ],
})

export const programs: ReadonlyArray<Program> = [
  shell("bash", () => line(...bash)),
  shell("bash with integration", () => ({ command: "bash", shellIntegration: true })),
  shell("zsh", () => line(peer("zsh"), "-f")),
  shell("fish 3", () => line(peer("fish"), "-N")),
  shell("fish 4", () => line(peer("fish4"), "-N")),
  shell("dash", () => line("dash")),
  shell("busybox sh", () => line(peer("busybox"), "sh")),
  shell("bash behind ssh", (directory) => overSsh(directory, ...bash)),
  shell("dash behind ssh", (directory) => overSsh(directory, "dash")),
  shell("bash behind script", () => line("script", "-qc", bash.join(" "), "/dev/null")),
  shell(
    "bash inside tmux",
    (directory) => line(peer("tmux"), "-f", "/dev/null", "-S", join(directory, "socket"), "new", ...bash),
    /bash-.*[$#] /,
  ),
  {
    name: "a shell that is slow to start inside tmux",
    start: (directory) =>
      line(peer("tmux"), "-f", "/dev/null", "-S", join(directory, "socket"), "new", `sleep ${work}; ${bash.join(" ")}`),
    steps: [[undefined, /bash-.*[$#] /]],
  },
  python("python3"),
  python("python3.13"),
  {
    name: "node",
    start: () => line(process.execPath),
    steps: [
      [undefined, /> /],
      ["6 * 7\n", /42/],
      [`await new Promise((r) => setTimeout(r, ${work}e3)); fs.writeFileSync("done", "")\n`, "done"],
      [`await util.promisify(child_process.exec)("sleep ${work}; touch done")\n`, "done"],
      ["[1, 2].map((n) => {\n", /\.\.\. |\| /],
      ["return n * 1111 })\n", /2222/],
    ],
  },
  {
    name: "lua",
    start: () => line(peer("lua")),
    steps: [
      [undefined, /> /],
      ["6 * 7\n7 * 8\n", /56/],
      [`os.execute("sleep ${work}; touch done")\n`, "done"],
    ],
  },
  {
    name: "sqlite3",
    start: () => line(peer("sqlite3")),
    steps: [
      [undefined, /sqlite> /],
      [".mode csv\nselect 6 * 7, 7 * 8;\n", /42,56/],
      [`.shell sleep ${work}; touch done\n`, "done"],
    ],
  },
  { name: "bc", start: () => line(peer("bc"), "-q"), steps: [["6 * 7\n", /42/]] },
  {
    name: "gdb",
    start: () => line(peer("gdb"), "-q", "-nx"),
    steps: [
      [undefined, /\(gdb\) /],
      ["p 6*7\np 7*8\n", /= 56/],
      [`shell sleep ${work}; touch done\n`, "done"],
    ],
  },
  {
    name: "pdb",
    start: (directory) => {
      writeFileSync(join(directory, "a.py"), `import time\ntime.sleep(${work}); open("done", "w").close()\nprint(1)\n`)
      return line(peer("python3"), "-m", "pdb", "a.py")
    },
    steps: [
      [undefined, /\(Pdb\) /],
      ["n\n", /\(2\)/],
      ["n\n", "done"],
    ],
  },
  {
    name: "vim",
    start: (directory) => withFile(directory, line(peer("vim"), "--clean", "-n", "b.py")),
    steps: editorSteps,
  },
  {
    name: "nvim",
    start: (directory) => withFile(directory, line(peer("nvim"), "--clean", "-n", "b.py")),
    steps: editorSteps,
  },
  {
    name: "nano",
    start: (directory) => withFile(directory, line(peer("nano"), "-I", "b.py")),
    steps: [
      [undefined, /row_20 /],
      [{ keys: ["PageDown"] }, /70/],
      [{ keys: ["Ctrl+O"] }, /File Name/],
    ],
  },
  {
    name: "less",
    start: (directory) => withFile(directory, line(peer("less"), "b.py")),
    steps: [
      [undefined, /row_20 /],
      [{ data: "G" }, /END/],
      ["?row_7[7]\n", /row_77/],
    ],
  },
  {
    name: "fzf",
    start: (directory) => withFile(directory, line("sh", "-c", `${peer("fzf")} < b.py`)),
    steps: [[undefined, /200\/200/], [{ text: "199" }, /1\/200/], [{ keys: ["Down"] }]],
  },
  ...(["whiptail", "dialog"] as const).map(
    (name): Program => ({
      name,
      start: () =>
        line("sh", "-c", `${peer(name)} --yesno Sure? 8 30; sleep ${work}; ${peer(name)} --msgbox Finished 8 30`),
      steps: [[undefined, /Sure\?/], [{ keys: ["Tab"] }], [{ keys: ["Enter"] }, /Finished/]],
    }),
  ),
  {
    name: "top",
    start: () => line("sh", "-c", "exec top -p $$"),
    steps: [
      [undefined, /COMMAND/],
      [{ data: "h" }, /Help/],
    ],
  },
  {
    name: "git add -p",
    start: () => line("sh", "-c", "git init -q; echo a >a; echo b >b; git add a b; echo c | tee a >b; exec git add -p"),
    steps: [
      [undefined, /Stage this hunk/],
      ["y\n", /Stage this hunk/],
    ],
  },
]
