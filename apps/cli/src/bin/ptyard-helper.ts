#!/usr/bin/env node
import { runHelper } from "@ptyard/driver-supervisor"

process.exitCode = await runHelper(process.argv.slice(2))
