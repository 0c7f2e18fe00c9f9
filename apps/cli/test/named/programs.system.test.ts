import { spawn } from "node:child_process"
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "vitest"
import { jobs } from "../../../../bench/agent/jobs.js"
import { withCommands } from "../../../../bench/agent/withCommands.js"
import { scratch } from "../../../../packages/embed/test/rig.js"
import { peer } from "../../../../scripts/peers.js"
import { outcome, ptyardLine } from "../cli.js"
import { personIn, plainModes } from "./person.js"
import { userOfFile } from "./rig.js"

const user = userOfFile()

it.each(jobs)("does the agent's job $name through the commands alone", async (job) => {
  const { right, replies } = await withCommands(ptyardLine, user.home, job, scratch())
  expect(right, replies.join("\n---\n")).toBe(true)
})

it("lets a person attach to an agent's vim, type, detach, and have their own terminal as it was", async () => {
  const project = user.project()
  await project.run("start", "ed", "--until", "input", "--", peer("vim"), "-c", "set mouse=a", "notes")
  await project.run("send", "ed", "--text", "ifrom the agent", "--key", "Escape")
  const person = await personIn(user, project, "attach", "ed")
  await person.sees("from the agent")
  await person.terminal.type({ text: "ofrom the person", keys: ["Escape"] })
  await person.sees("from the agent\nfrom the person")
  await person.terminal.type({ keys: ["Ctrl+\\"] })
  expect(await person.after()).toEqual({ status: 0, sameStty: true, modes: plainModes, firstRow: "before" })
  expect(await project.run("send", "ed", ":wq", "--until", "exit")).toMatchObject({ status: 0 })
  expect(readFileSync(join(project.directory, "notes"), "utf8")).toBe("from the agent\nfrom the person\n")
})

it("has a skill whose samples run", async () => {
  const { run, directory, listed } = user.project()
  const { stdout: skill } = await run("skill")
  expect(skill).toMatch(/^---\nname: ptyard\ndescription: [^\n]{1,1024}\n---\n/)
  const bin = join(directory, "bin")
  mkdirSync(bin)
  writeFileSync(join(bin, "ptyard"), `#!/bin/sh\nexec '${ptyardLine.join("' '")}' "$@"`, { mode: 0o755 })
  for (const program of ["python3", "vim"] as const) symlinkSync(peer(program), join(bin, program))
  const script = [...skill.matchAll(/^```sh\n(.*?)^```/gms)].map(([, code]) => code).join("")
  const result = await outcome(
    spawn("sh", ["-ec", script], { cwd: directory, env: { ...user.env, PATH: `${bin}:/usr/bin:/bin` } }),
  )
  expect(result).toMatchObject({
    stdout: expect.stringMatching(/^passed$.*^FAIL$.*^42$.*^interrupted$.*^2500:2500$/ms),
    status: 0,
  })
  expect([readFileSync(join(directory, "notes.txt"), "utf8"), await listed()]).toEqual(["hello\n", []])
})
