// Loaded into the daemon by the soak. On SIGUSR2 it prints the megabytes of its heap that hold data. Compiled code is
// left out: V8 goes on optimizing the daemon's many paths for thousands of terminals, which adds megabytes and is no leak.
process.on("SIGUSR2", () => {
  for (let pass = 0; pass < 3; pass++) globalThis.gc()
  const code = require("node:v8").getHeapCodeStatistics()
  console.log(
    (process.memoryUsage().heapUsed - code.code_and_metadata_size - code.bytecode_and_metadata_size) / 1_048_576,
  )
})
