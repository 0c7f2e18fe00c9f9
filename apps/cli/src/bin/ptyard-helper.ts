#!/usr/bin/env node
import { runHelper } from "@ptyard/driver-supervisor/helper"

void runHelper(process.argv.slice(2)).then((status) => {
  process.exitCode = status
})
