#!/usr/bin/env node
// The installed `ptyard`. Compiling its bundles takes longer than a short run, so the build stores what V8 compiled.
const { existsSync, readFileSync, writeFileSync } = require("node:fs")
const { join } = require("node:path")
const { Script } = require("node:vm")

const load = (name) => {
  const filename = join(__dirname, `${name}.cjs`)
  if (process.versions.bun !== undefined) return require(filename)
  const compiled = join(__dirname, `${name}-${process.version}-${process.arch}.v8`)
  const source = `(function (require, module) {${readFileSync(filename, "utf8").replace(/^#!.*/, "")}\n})`
  const script = new Script(source, { filename, cachedData: existsSync(compiled) ? readFileSync(compiled) : undefined })
  if (process.env.PTYARD_BUILD_TRAINING) process.on("exit", () => writeFileSync(compiled, script.createCachedData()))
  const loaded = { exports: {} }
  script.runInThisContext()(require, loaded)
  return loaded.exports
}

if (load("client").tryToRun(process.argv.slice(2))) {
  // A command to the daemon needs nothing more.
} else if (process.argv[2] === "conformance") {
  // A driver under test brings the installed Effect and core with it, so the suite must run on those too.
  import("../lib/cli/bin/ptyard.js")
} else {
  load("bundle")
}
