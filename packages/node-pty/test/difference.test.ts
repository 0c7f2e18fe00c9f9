import { execFile } from "node:child_process"
import { promisify } from "node:util"
import { describe, expect, it } from "vitest"
import { bundled } from "../../../test/bundled.js"

const scenes = bundled("packages/node-pty/test/scenes.ts")

/** The host has to end by itself, once its programs have. */
const play = async (runtime: string, module: string) =>
  JSON.parse((await promisify(execFile)(runtime, [scenes, module], { timeout: 100_000 })).stdout)

const [original, ...ours] = await Promise.all([
  play(process.execPath, "node-pty"),
  play(process.execPath, "ours"),
  play("node_modules/.bin/bun", "ours"),
])

describe.each([
  ["Node", ours[0]],
  ["Bun", ours[1]],
])("under %s", (_, { same, better }) => {
  it.each(Object.keys(original.same))("%s, as node-pty does", (scene) => {
    expect(original.same[scene]).not.toBe("hung")
    expect(same[scene]).toEqual(original.same[scene])
  })

  it.each([
    ["delivers the last byte before onExit, also while paused", "lastByte", [200_000, "held\r\n"]],
    ["takes a write of megabytes", "largeWrite", "go8000000\n<end>"],
    ["sends no unread input to the next terminal", "unreadInput", "<end>"],
    ["ends a daemon on kill()", "orphans", "ended"],
    ["ends a program that ignores the hang-up", "deafToHangUp", { exitCode: 0, signal: 15 }],
    ["ends the daemon of a program that was killed by a signal", "killedBySignal", "ended"],
    ["takes any call after exit", "afterExit", "nothing"],
    ["leaves out a variable that is undefined", "undefinedVariable", "unset\r\n<end>"],
    ["reads on after a listener has thrown", "throwingListener", ["from a listener", "one\r\ntwo\r\n"]],
  ])("%s", (_, scene, expected) => expect(better[scene]).toEqual(expected))
})
