import { markPrefix, markVariable } from "../processes/mark.js"
import { tableKind } from "../processes/systemTable.js"
import program from "./guardian.sh.generated.js"

/** What a guardian reads first: how to know this host's processes, and its program. */
export const guardianScript = `mark_variable=${markVariable} mark_prefix=${markPrefix} table=${tableKind}\n${program}`
