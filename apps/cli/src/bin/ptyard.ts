#!/usr/bin/env node
import { runAndExit } from "../exiting.js"
import { main } from "../index.js"

runAndExit(() => main(process.argv.slice(2)))
