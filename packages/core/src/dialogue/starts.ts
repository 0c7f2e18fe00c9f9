// Where in the output a wait begins.
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { InvalidArgumentError } from "../errors.js"
import { limits } from "../limits.js"
import { Bookmark } from "../screen/Bookmark.js"
import { invalid } from "../validate.js"
import type { Conditions } from "./checkWait.js"
import type { DialogueParts } from "./DialogueParts.js"
import type { Echoes } from "./Echoes.js"
import { isEditorLineIn } from "./echoSigns.js"
import type { Start } from "./ReadPositions.js"
import { countsAfter } from "./sinceTime.js"

/** A caller on another machine may have a clock that is this far ahead. */
const clockSkewMs = 1_000

export const echoesToCome = (parts: DialogueParts, { bookmark, echoes }: Start): Echoes => {
  const { screen } = parts.display
  return screen === undefined ? echoes : echoes.afterScreen(screen, isEditorLineIn(parts), bookmark.firstLine)
}

/** A start at the end of the output, which still expects the echoes that have not come since `earlier`. */
export const freshStart = (parts: DialogueParts, earlier: Start): Start => {
  const bookmark = parts.positions.now()
  parts.display.screen?.forgetDrawnRows()
  return { bookmark, echoes: echoesToCome(parts, earlier), after: earlier.after }
}

/** Holds a wait's first start: the end of the output, what its options name, or where the last wait ended. */
export const holdStart = (
  parts: DialogueParts,
  { as, from, since }: Conditions,
  isFresh: boolean,
): Effect.Effect<Start, InvalidArgumentError, Scope.Scope> =>
  Effect.flatMap(Clock.currentTimeMillis, (now) => {
    const { positions, display } = parts
    if (since !== undefined && since > now + clockSkewMs)
      return invalid(
        "since",
        `is ${Math.round((since - now) / 1_000)} s in the future. Set the clock that it came from`,
      )
    if (!positions.hasRoomFor(as))
      return invalid(
        "as",
        `is a new name, and this session has ${limits.readPositions} read positions already. Free one with forget`,
      )
    return positions.hold(() => {
      const { resume, at: lastReadAt } = positions.get(as)
      const after = since === undefined ? undefined : countsAfter(since, lastReadAt)
      if (isFresh) return freshStart(parts, { ...resume, after })
      const end = positions.now()
      if (after !== undefined) return { ...resume, bookmark: display.screen?.moments.rewind(end, after) ?? end, after }
      const at = from === "program" ? display.screen?.programStart : from
      return { bookmark: at === undefined ? resume.bookmark.copy() : new Bookmark(at), echoes: resume.echoes }
    })
  })
