import type { ProcessTable } from "./ProcessTable.js"
import { hasProcfs } from "./procfs.js"
import { procfsTable } from "./procfsTable.js"

/** This system's processes. Undefined on a system that has no table yet. */
export const systemTable: ProcessTable | undefined = hasProcfs ? procfsTable : undefined
