import { execFileSync } from "node:child_process"
import { readdirSync } from "node:fs"
import { expandCommand } from "@ptyard/workspace"
import { describe, expect, it } from "vitest"
import { makeProject } from "./project.js"

const context = { directory: "/code/app", home: "/home/me" }

it.each([
  [undefined, "/code/app"],
  ["", "/code/app"],
  ["${pwd}/web", "/code/app/web"],
  ["web/../api", "/code/app/api"],
  ["~", "/home/me"],
  ["~/src", "/home/me/src"],
  ["~src", "/code/app/~src"],
])("takes the directory %j to be %s", (cwd, expected) => {
  expect(expandCommand({ name: "a", command: "ls", cwd }, context).cwd).toBe(expected)
})

it("puts a plain directory in the line as it is", () => {
  expect(expandCommand({ name: "a", command: 'ls ${pwd} "${pwd}"' }, context).commandLine).toBe(
    'ls /code/app "/code/app"',
  )
})

describe.each(["/a b", `/it's "x" $(touch ran) \`touch ran\` $HOME $& \${pwd} \\ * ! #;\n\t\x03é`])(
  "in the directory %j",
  (directory) => {
    const printed = (shell: string, command: string) => {
      const { root } = makeProject()
      const { commandLine, env } = expandCommand({ name: "a", command }, { ...context, directory })
      const output = execFileSync(shell, ["-c", commandLine], {
        cwd: root,
        env: { ...process.env, ...env },
        encoding: "utf8",
      })
      expect(readdirSync(root)).toEqual([])
      return output
    }

    it.each([
      "printf '<%s>' ${pwd}x",
      'printf "<%s>" "${pwd}x"',
      "printf '<%s>' '${pwd}x'",
      'printf %s "$(printf "<%s>" ${pwd}x)"',
      "printf %s \"`printf '<%s>' '${pwd}x'`\"",
      ": \\' \"'\" '\"' # it's\nprintf '<%s>' ${pwd}x",
    ])("keeps ${pwd} one word in %j", (command) => {
      for (const shell of ["sh", "bash"]) expect(printed(shell, command)).toBe(`<${directory}x>`)
    })

    it("keeps ${pwd} one word in bash's $'…'", () => {
      expect(printed("bash", "printf '<%s>' $'\\'${pwd}\\t'")).toBe(`<'${directory}\t>`)
    })

    it("takes the name literally in cwd", () => {
      expect(expandCommand({ name: "a", command: "ls", cwd: "${pwd}/x" }, { ...context, directory }).cwd).toBe(
        `${directory}/x`,
      )
    })
  },
)

it.each([
  ["C:\\Windows\\system32\\cmd.exe", '"%USERPROFILE%"\\run "%PTYARD_PWD%" "%PTYARD_PWD%\\a b"'],
  ["powershell.exe", '~\\run "${env:PTYARD_PWD}" "${env:PTYARD_PWD}\\a b"'],
])("refers to the directory in the words of %s", (shell, expected) => {
  expect(expandCommand({ name: "a", command: '~\\run ${pwd} "${pwd}\\a b"' }, { ...context, shell }).commandLine).toBe(
    expected,
  )
})
