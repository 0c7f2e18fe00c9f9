#!/usr/bin/env node
import { main } from "../index.js"

// A closed pipe is for the command that writes to notice; unheard, it would print a stack trace.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {})

const status = await main(process.argv.slice(2))

// Exiting drops whatever a slow pipe has not taken yet.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))))
process.exit(status)
