// A process that /proc will not show has not ended: only `kill` can say that.
import { orUndefined } from "../errno.js"
import type { ProcessStat } from "./ProcessTable.js"
import { listProc, tryReadProc } from "./procFiles.js"
import { entryOf, hidesProcesses } from "./procfs.js"
import { exists } from "./signals.js"

/** A parent's list of its children has the hidden ones too. */
const childrenOf = ({ pid }: ProcessStat): Array<number> =>
  (orUndefined(() => listProc(`${pid}/task`)) ?? [])
    .flatMap((thread) => tryReadProc(`${pid}/task/${thread}/children`)?.match(/\d+/g) ?? [])
    .map(Number)

/** Those of `suspects`, and of the children of `seen`, that are alive though /proc does not show them. */
export const findHidden = (suspects: ReadonlyArray<number>, seen: ReadonlyArray<ProcessStat>): Array<number> => {
  const candidates = new Set([...suspects, ...(hidesProcesses ? seen.flatMap(childrenOf) : [])])
  for (const { pid } of seen) candidates.delete(pid)
  // A group can outlive its first process, whose pid then stands for the hidden ones that are left in it.
  const leftHidden = (pid: number): boolean =>
    hidesProcesses && !seen.some(({ group }) => group === pid) && exists(-pid)
  return [...candidates].filter((pid) => !tryReadProc(`${entryOf(pid)}/stat`) && (exists(pid) || leftHidden(pid)))
}
