/** Puts the user's terminal in raw mode, and gives the way back. With `relaying`, it also leaves output untouched. */
export const enterRawMode = async ({ relaying }: { readonly relaying: boolean }): Promise<() => void> => {
  // Loading this takes a millisecond, which the other short commands need not spend.
  const { spawnSync } = await import("node:child_process")
  process.stdin.setRawMode(true)
  // Node's raw mode still turns a newline into CRLF, which misplaces a full-screen program's cursor.
  if (relaying) spawnSync("stty", ["-opost"], { stdio: ["inherit", "ignore", "ignore"] })
  // This restores every flag. It fails if the terminal has hung up, and then there is nothing to restore.
  return () => void process.stdin.on("error", () => {}).setRawMode(false)
}
