import { markPrefix } from "../processes/mark.js"
import { markVariable } from "../processes/markVariable.js"
import { hidesProcesses, outerProc } from "../processes/procfs.js"
import { tableKind } from "../processes/systemTable.js"
import program from "./guardian.sh.generated.js"

const table = outerProc === undefined ? tableKind : `outer depth=${outerProc.depth} root=${outerProc.root}`
const hides = hidesProcesses ? "yes" : ""

/** What a guardian reads first: how to know this host's processes, and its program. */
export const guardianScript = `mark_variable=${markVariable} mark_prefix=${markPrefix} table=${table} hides=${hides}\n${program}`
