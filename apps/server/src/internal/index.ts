// For ptyard's own command line. Not a public interface: any release may change it.
export { decode, readBody } from "../api/decode.js"
export { type DaemonRoute, type ProjectSessions, serveDaemon } from "../daemon/serveDaemon.js"
export { defaultDataDirectory } from "../host/dataDirectory.js"
export { listWatchLinks, type WatchLink } from "../host/watchLinks.js"
export { serverLimits } from "../limits.js"
export { streamed } from "../sessions/respond.js"
