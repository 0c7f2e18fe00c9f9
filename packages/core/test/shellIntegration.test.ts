import * as Effect from "effect/Effect"
import { expect, it } from "vitest"
import { integrate } from "../src/shell/integration.js"

const start = (commandLine: string, platform = "linux") => {
  const [command, ...args] = commandLine.split(" ")
  const machine = {
    platform,
    stage: () => Effect.succeed("/it's $here"),
    resolveExecutable: (name) => Effect.succeed(name.includes("/") ? name : `/bin/${name}`),
  }
  return Effect.runSync(integrate(machine, { command, args, env: {} }))
}

it.each([
  "bash -c true",
  "bash script",
  "zsh -ic true",
  "fish -c true",
  "sh -e",
  "busybox",
  "busybox vi",
  "constructor",
])("leaves `%s` exactly as given", (commandLine) => expect(start(commandLine)).toBeUndefined())

it("keeps a login bash a login shell, unless it is Apple's, which would then not read our file", () => {
  expect(start("bash -l").args).toEqual(["--posix", "-l"])
  expect(start("/opt/homebrew/bin/bash -l", "darwin").args).toEqual(["--posix", "-l"])
  expect(start("bash -l", "darwin")).toMatchObject({
    args: ["--rcfile", "/it's $here/bashrc.bash", "-i"],
    env: { PTYARD_SHELL_STARTUP: "profile" },
  })
})

it("quotes our folder wherever a shell would expand it", () => {
  expect(start("dash").env.ENV).toBe("/it's \\$here/env.sh")
  const { args, nonce } = start("fish")
  expect(args).toEqual(["--init-command", `source '/it\\'s $here/marks.fish' ${nonce}`])
})
