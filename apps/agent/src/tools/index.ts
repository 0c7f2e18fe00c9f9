import type { Tool, ToolDeclaration } from "../Tool.js"
import { kill } from "./kill.js"
import { list } from "./list.js"
import { read } from "./read.js"
import { spawn } from "./spawn.js"
import { wait } from "./wait.js"
import { write } from "./write.js"

const all = [spawn, write, wait, read, list, kill]

/** The six tools, as plain data to register with a host. Pass each call on to `Toolbox.call`. */
export const tools: ReadonlyArray<ToolDeclaration> = all.map((tool) => tool.declaration)

export const findTool = (name: string): Tool | undefined => all.find((tool) => tool.declaration.name === name)
