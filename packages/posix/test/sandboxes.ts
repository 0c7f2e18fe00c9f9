/** What hosts/sandboxedHost.ts reports where nothing is amiss. */
export const allWorks = {
  question: "input",
  silentRead: "input",
  password: "input, hidden: true, 7 letters",
  shell: 7,
  foreground: "sh, status=137",
  port: "port",
  survivorsOfKill: [],
  survivorsOfHost: [],
  close: "done",
}
