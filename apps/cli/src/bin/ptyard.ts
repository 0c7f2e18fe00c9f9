#!/usr/bin/env node
import { main } from "../index.js"

const outputs = [process.stdout, process.stderr]

// A closed pipe is for the command that writes to notice; unheard, it would print a stack trace.
for (const stream of outputs) stream.on("error", () => {})

// No top-level await, since this is bundled as CommonJS.
void main(process.argv.slice(2)).then(async (status) => {
  // Exiting drops whatever a slow pipe has not taken yet.
  await Promise.all(outputs.map((stream) => new Promise((done) => stream.write("", done))))
  process.exit(status)
})
