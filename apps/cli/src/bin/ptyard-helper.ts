#!/usr/bin/env node
import { runHelper } from "@ptyard/driver-supervisor/helper"

process.exitCode = await runHelper(process.argv.slice(2))
