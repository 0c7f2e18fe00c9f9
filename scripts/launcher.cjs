#!/usr/bin/env node
// The installed `ptyard`. Compiling its bundle takes longer than a short run, so the build stores what V8 compiled.
const { existsSync, readFileSync, writeFileSync } = require("node:fs")
const { join } = require("node:path")
const { Script } = require("node:vm")

const bundle = join(__dirname, "bundle.cjs")
const compiled = join(__dirname, `bundle-${process.version}-${process.arch}.v8`)

if (require("./client.cjs").tryToRun(process.argv.slice(2))) {
  // A command to the daemon needs nothing more.
} else if (process.argv[2] === "conformance") {
  // A driver under test brings the installed Effect and core with it, so the suite must run on those too.
  import("../lib/cli/bin/ptyard.js")
} else if (process.versions.bun !== undefined) {
  require(bundle)
} else {
  const source = `(function (require) {${readFileSync(bundle, "utf8").replace(/^#!.*/, "")}\n})`
  const cachedData = existsSync(compiled) ? readFileSync(compiled) : undefined
  const script = new Script(source, { filename: bundle, cachedData })
  if (process.env.PTYARD_BUILD_TRAINING) process.on("exit", () => writeFileSync(compiled, script.createCachedData()))
  script.runInThisContext()(require)
}
