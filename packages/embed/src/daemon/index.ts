// The way to the user's daemon, for ptyard's own command line: any release may change it.
// Nothing here may load Effect or the emulator, since a command has only milliseconds.

export type { WebSocket } from "ws"
export { DaemonError, isDaemonError } from "./DaemonError.js"
export { findHome, type Home, makeHome } from "./home.js"
export { Link } from "./Link.js"
export { ownSettings } from "./ownSettings.js"
export { findProject } from "./project.js"
export { expectation, headers, makeKey, proofOf, refusalStatuses } from "./protocol.js"
export { recordsDirectory } from "./records.js"
export { ownNamespaces } from "./sandbox.js"
export { agentLinkOf, pointAgentLink } from "./sshAgent.js"
