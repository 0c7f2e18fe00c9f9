// For ptyard's own command line. Not a public interface: any release may change it.
export { defaultDataDirectory } from "../host/dataDirectory.js"
export { listWatchLinks, type WatchLink } from "../host/watchLinks.js"
export { serverLimits } from "../limits.js"
