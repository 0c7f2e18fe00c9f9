import type { ProcessTable } from "./ProcessTable.js"
import { procfsProblem } from "./procfs.js"
import { procfsTable } from "./procfsTable.js"
import { PsTable } from "./psTable.js"

/** Where this system's processes are read from. Windows has Job Objects instead. */
export const tableKind: "procfs" | "ps" | "none" =
  procfsProblem === undefined ? "procfs" : process.platform !== "win32" && PsTable.works ? "ps" : "none"

export const systemTable: ProcessTable | undefined = { procfs: procfsTable, ps: new PsTable(), none: undefined }[
  tableKind
]

/** Whether a kill can honour both reaches here: the value of the `reach` capability. */
export const canReach: boolean = systemTable !== undefined
