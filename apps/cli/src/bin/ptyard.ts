#!/usr/bin/env node
import { main } from "../index.js"

// A closed pipe is for the command that writes to notice; unheard, it would print a stack trace.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {})

// No top-level await, since this is bundled as CommonJS.
void main(process.argv.slice(2)).then((status) => process.exit(status))
