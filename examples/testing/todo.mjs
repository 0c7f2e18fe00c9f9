// A list of tasks on Ink, for cli.test.ts to test.
import { Box, render, Text, useApp, useInput } from "ink"
import { createElement as h, useReducer } from "react"

const tasks = ["Write the code", "Test it", "Ship it"]

// Ink may give a key to the handler of the frame before, so the state must not come from that handler's closure.
const afterKey = ({ at, done }, { input, downArrow, upArrow }) => {
  if (downArrow) return { at: Math.min(at + 1, tasks.length - 1), done }
  if (upArrow) return { at: Math.max(at - 1, 0), done }
  if (input !== " ") return { at, done }
  return { at, done: done.includes(at) ? done.filter((index) => index !== at) : [...done, at] }
}

const Todo = () => {
  const [{ at, done }, press] = useReducer(afterKey, { at: 0, done: [] })
  const { exit } = useApp()
  useInput((input, key) => {
    press({ ...key, input })
    if (input === "q") exit()
  })
  const rows = tasks.map((task, index) =>
    h(Text, { key: task, inverse: index === at, color: done.includes(index) ? "green" : undefined }, task),
  )
  const count = h(Text, { dimColor: true }, `${done.length} of ${tasks.length} done`)
  return h(Box, { flexDirection: "column", borderStyle: "round", width: 24, paddingX: 1 }, rows, count)
}

render(h(Todo))
