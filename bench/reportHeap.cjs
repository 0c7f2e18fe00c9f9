// Loaded into the daemon by the soak. On SIGUSR2 it prints the megabytes of its heap that are in use.
process.on("SIGUSR2", () => {
  for (let pass = 0; pass < 3; pass++) globalThis.gc()
  console.log(process.memoryUsage().heapUsed / 1_048_576)
})
