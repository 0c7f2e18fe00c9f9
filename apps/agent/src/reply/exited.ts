import type { Session } from "@ptyard/core"
import * as Effect from "effect/Effect"
import { toolLimits } from "../limits.js"
import { fields, label } from "./text.js"

/** The number of lines, and the last that is not blank. */
const ending = (session: Session): Effect.Effect<{ total: number; lastLine: string }> =>
  Effect.gen(function* () {
    const { total, lines } = yield* session.lines({ offset: -1 })
    // A search reads the whole history, so it is kept for output that ends in blank lines.
    const [last] = lines[0]?.text.trim() ? lines : (yield* session.search({ pattern: "\\S", offset: -1 })).matches
    return { total, lastLine: last?.text.trim() ?? "" }
  }).pipe(Effect.orElseSucceed(() => ({ total: 0, lastLine: "" })))

/** The notice for a session that has finished. A lost one gets it too, or the model would wait for ever. */
export const exitNotice = (session: Session): Effect.Effect<string> =>
  Effect.zipWith(session.info, ending(session), (info, { total, lastLine }) =>
    fields("pty_exited", {
      ID: info.id,
      Description: label(info.description || info.title, toolLimits.noticeDescription),
      "Exit Code": info.exitCode ?? info.signal ?? "unknown (session lost; it may still be running)",
      TimeoutSeconds: info.timeoutSeconds ?? "none",
      "Timed Out": info.timedOut ? "yes" : "no",
      "Output Lines": total,
      "Last Line": label(lastLine),
    }),
  )
