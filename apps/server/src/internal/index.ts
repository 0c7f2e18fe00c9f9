// For ptyard's own command line. Not a public interface: any release may change it.

export type { DaemonStatus } from "../daemon/daemonRoutes.js"
export { projectOf, serveDaemon } from "../daemon/serveDaemon.js"
export { defaultDataDirectory } from "../host/dataDirectory.js"
export { listWatchLinks, type WatchLink } from "../host/watchLinks.js"
export { serverLimits } from "../limits.js"
