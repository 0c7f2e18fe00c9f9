// Apart from the rest of core, so that @effect/platform, which brings optional native code, can be left out.
export { DiskHistory } from "./DiskHistory.js"
export { DiskRecords } from "./DiskRecords.js"
export { Recording } from "./Recording.js"
