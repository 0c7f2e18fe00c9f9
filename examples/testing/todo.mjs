// A list of tasks on Ink, for cli.test.ts to test.
import { Box, render, Text, useApp, useInput } from "ink"
import { createElement as h, useState } from "react"

const tasks = ["Write the code", "Test it", "Ship it"]

const Todo = () => {
  const [at, setAt] = useState(0)
  const [done, setDone] = useState([])
  const { exit } = useApp()
  useInput((input, key) => {
    if (key.downArrow) setAt(Math.min(at + 1, tasks.length - 1))
    if (key.upArrow) setAt(Math.max(at - 1, 0))
    if (input === " ") setDone(done.includes(at) ? done.filter((index) => index !== at) : [...done, at])
    if (input === "q") exit()
  })
  const rows = tasks.map((task, index) =>
    h(Text, { key: task, inverse: index === at, color: done.includes(index) ? "green" : undefined }, task),
  )
  const count = h(Text, { dimColor: true }, `${done.length} of ${tasks.length} done`)
  return h(Box, { flexDirection: "column", borderStyle: "round", width: 24, paddingX: 1 }, rows, count)
}

render(h(Todo))
