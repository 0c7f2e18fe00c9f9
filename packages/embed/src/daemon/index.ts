// The way to the user's daemon, for ptyard's own command line: any release may change it.
// Nothing here may load Effect or the emulator, since a command has only milliseconds.

export type { WebSocket } from "ws"
export { DaemonError } from "./DaemonError.js"
export { findHome, type Home, makeHome } from "./home.js"
export { Link } from "./Link.js"
export { type RunningTerminal, takeLostNotice } from "./lost.js"
export { findProject } from "./project.js"
export { startDaemon } from "./start.js"
