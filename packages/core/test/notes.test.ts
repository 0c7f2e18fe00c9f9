import { expect, it } from "vitest"
import { notesOn } from "../src/reply/notes.js"

const voice: any = { waitOn: "wait --until input", waitForEnd: "wait" }

const afterTimeout = (command: object | undefined, hasCondition: boolean) => {
  const result: any = { reason: "timeout", because: "no-reader", seen: "Nothing reads", linesSent: 1, command }
  return notesOn(result, { wait: { until: "input" }, hasCondition }, voice).at(-1)
}

it("advises a wait for the end of a command that timed out, since its next question is no success", () => {
  expect(afterTimeout({ outcome: "running", isEntered: true }, false)).toBe("To wait more: wait")
})

it("advises the same wait again for a REPL's line, and for a condition that the caller named", () => {
  const again = "To wait more: wait --until input"
  expect(afterTimeout(undefined, false)).toBe(again)
  expect(afterTimeout({ outcome: "running", isEntered: false }, false)).toBe(again)
  expect(afterTimeout({ outcome: "running", isEntered: true }, true)).toBe(again)
})
