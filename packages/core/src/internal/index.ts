// For ptyard's own packages. Not a public interface: any release may change it.

export { howItEnded, whyItEnded } from "../dialogue/ending.js"
export { finalState } from "../dialogue/SessionState.js"
export { rules as verdictRules } from "../dialogue/verdict.js"
export { checkedLayer, faultInLayer } from "../driver/faultInLayer.js"
export type { Resource, ResourceLimits } from "../driver/ProcessSettings.js"
export { programsAreSimulated } from "../eventLoop.js"
export { SessionEvent } from "../info/SessionInfo.js"
export { encodePress, type KeyEncoding } from "../input/encodePress.js"
export { type KeyPress, keyNamed, unshifted } from "../input/KeyPress.js"
export { spawnOptions } from "../launch/checks.js"
export { withoutPagers } from "../launch/pagers.js"
export {
  clearImmediate,
  clearTimeout,
  setImmediate,
  setTimeout,
  stopwatch,
  type Timer,
  wallTime,
} from "../realTime.js"
export { type Body, type BodyOf, bodyOf, givenInBody, type ResultOf } from "../remote/body.js"
export { type ErrorFields, errorFrom, fieldsOf } from "../remote/errors.js"
export { fromJson, toJson } from "../remote/json.js"
export { type Answer, answeredBy, askingHere } from "../remote/permission.js"
export { changeTimeOf } from "../reply/changeTime.js"
export { clip, cut, fit } from "../reply/cutting.js"
export { highlightsOn, withFocus } from "../reply/highlights.js"
export { replyLimits } from "../reply/limits.js"
export { searchGaps, withContext } from "../reply/matches.js"
export { notesOn, sentence, surpriseIn } from "../reply/notes.js"
export { placeOf, withPlacesFromOne } from "../reply/places.js"
export { ownCommand, type Request } from "../reply/Request.js"
export { shownLines, textOf, wholeLines } from "../reply/shownLines.js"
export { type Asked, clashIn, hasCondition, type Spelling, spelledOptions, waitFor } from "../reply/spellings.js"
export { codeOf, statuses, statusOf } from "../reply/status.js"
export type { Shown, Voice } from "../reply/Voice.js"
export { decodeUtf8, joinBytes } from "../runtime.js"
export { faultOf, invalidIn } from "../schemaIssue.js"
export { xtermTheme } from "../screen/colours.js"
export type { Highlight } from "../screen/highlights.js"
export { Replay } from "../screen/Replay.js"
export { KeyModes } from "../screen/xterm/KeyModes.js"
export { type Argument, type Call, givenIn, invoke, isMethod, type Outcome } from "../session/calls/Call.js"
export { type CallName, forEachCall, sessionCalls, spawning } from "../session/calls/sessionCalls.js"
export { withChecks } from "../session/calls/withChecks.js"
export { racesElsewhere } from "../session/waitForFirst.js"
export { asOneCommand } from "../shell/asOneCommand.js"
export { isCommand } from "../shell/Command.js"
export { Turns } from "../Turns.js"
export { inPieces } from "../utf16.js"
export { defined, type Fields } from "../validate.js"
