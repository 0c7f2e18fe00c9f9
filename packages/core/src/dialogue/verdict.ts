// Whether a program waits for input: one pure function of all the evidence, with the kernel as one witness.
import { isClosedOff, isPlainRead, type Reading, type Witness } from "./witness.js"

/** The last thing that was typed. */
export interface Typed {
  /** `quit` is a key that ends many programs, such as `q` or Ctrl-C. */
  readonly endsWith: "enter" | "escape" | "quit" | "key"
  readonly ageMs: number
  /** The program has drawn something in answer. For Enter, that is more than the echo of the text before it. */
  readonly isAnswered: boolean
  /** How long an answer may take to begin, judged by the last few. */
  readonly echoMs: number
  /** It was typed at a prompt: one that a shell marked, or one that only looked like one. */
  readonly atPrompt: "marked" | "seen" | undefined
  /** Bracketed paste went off after it, and is on again. */
  readonly isEditorBack: boolean
  /** It held several lines, and fewer prompts have come. */
  readonly hasLinesAhead: boolean
}

/** What a person would read off the screen. */
export interface Picture {
  readonly isAlternate: boolean
  readonly isBlank: boolean
  readonly isFrameOpen: boolean
  /** The cursor is hidden, just below or inside what was drawn. */
  readonly isCursorHidden: boolean
  /** Something is drawn after the cursor, as by a program that uses the whole screen. */
  readonly isDrawnAround: boolean
  /** What stands before the cursor. `question` may also be on the lines above it. Stale text is `text` or `nothing`. */
  readonly beforeCursor: "same prompt" | "question" | "text" | "nothing"
  /** A spinner, a percentage, or words such as "Loading…". */
  readonly looksBusy: boolean
  /** The program draws a shell or a command line on the alternate screen, and that has not yet come to its prompt. */
  readonly isInCommand: boolean
  /** The last write closed a full-screen program, such as the editor that git had started. */
  readonly hasClosed: boolean
}

export interface Evidence {
  readonly witness: Witness
  /** Undefined before the first write. */
  readonly typed: Typed | undefined
  /** Undefined with the screen off. */
  readonly picture: Picture | undefined
  /** A shell's marks put it at a prompt. */
  readonly isAtMarkedPrompt: boolean
  /** The terminal is known to be in line mode. */
  readonly isLineMode: boolean
}

export type Verdict =
  /** It holds once there has been no output for `quietMs`, since a picture may come in pieces. */
  | { readonly says: "waiting"; readonly quietMs: number; readonly needsRawMode?: true }
  /** A guess can be wrong, so after `idleMs` of silence the wait ends as `idle`. */
  | { readonly says: "working"; readonly idleMs: number }
  | { readonly says: "unknown" }

/** How much silence makes each kind of sign safe to act on. */
const quiet = {
  /** The sign is strong, and the kernel has just shown that nothing runs and no output is under way. */
  witnessed: 4,
  /** The sign is strong, but the rest of the picture may be in a relay or a process that we cannot see. */
  unwitnessed: 15,
  /** The sign is weak. This is longer than a frame of a spinner, which is commonly 80 ms. */
  guessed: 130,
  /** Many programs wait this long for more after an Escape. */
  escape: 250,
}

/** A program may wait this long after an Escape to see whether it begins a key's sequence. */
const escapeMs = 1_000

/** A program that shows its progress redraws at least this often. */
const frameMs = 1_000

const certainlyWorking: Verdict = { says: "working", idleMs: Infinity }
/** A new child and the screen both say so. */
const evidentlyWorking: Verdict = { says: "working", idleMs: 60_000 }
/** A process or a shell's mark says so, though it may belong to something that never ends. */
const likelyWorking: Verdict = { says: "working", idleMs: 10_000 }
/** Only the screen says so. */
const seeminglyWorking: Verdict = { says: "working", idleMs: 3_000 }
const unknown: Verdict = { says: "unknown" }

const waiting = (quietMs: number): Verdict => ({ says: "waiting", quietMs })

/** The evidence when there is a screen to read, and what several rules conclude from it. */
interface Scene extends Pick<Evidence, "typed" | "isAtMarkedPrompt" | "isLineMode"> {
  readonly picture: Picture
  /** Undefined where the kernel will not say. */
  readonly reading: Reading | undefined
  /** The last write was Enter at a prompt. */
  readonly wasCommand: boolean
  /** The silence that the last key needs, since its answer may not have begun. */
  readonly keyMs: number
  /** The verdicts for a strong and for a weak sign that the program waits. */
  readonly strongly: Verdict
  readonly weakly: Verdict
}

const sceneOf = (evidence: Evidence, reading: Reading | undefined, picture: Picture): Scene => {
  const { typed } = evidence
  // A relay hears a socket or another terminal. An editor that hears its own child is no relay: we see that child.
  const seesAll = reading !== undefined && (!reading.hearsOthers || reading.children !== "none")
  const keyMs = Math.max(
    typed?.isAnswered === false ? typed.echoMs : 0,
    typed?.endsWith === "escape" && reading === undefined ? quiet.escape : 0,
  )
  return {
    ...evidence,
    picture,
    reading,
    wasCommand: typed?.endsWith === "enter" && typed.atPrompt !== undefined,
    keyMs,
    strongly: waiting(Math.max(keyMs, seesAll ? quiet.witnessed : quiet.unwitnessed)),
    weakly: waiting(Math.max(keyMs, seesAll ? quiet.unwitnessed : quiet.guessed)),
  }
}

/** It gives no verdict if it does not apply. */
type Rule = (scene: Scene) => Verdict | undefined

/** The screen is half drawn, or still shows the prompt at which the last write was typed. */
const byStaleScreen: Rule = ({ typed, picture, reading, wasCommand, weakly }) => {
  if (picture.isFrameOpen) return seeminglyWorking
  if (typed === undefined || typed.isAnswered) return undefined
  // A full-screen program may ignore Enter.
  const needsAnswer = typed.endsWith === "quit" || wasCommand || (typed.endsWith === "enter" && !picture.isAlternate)
  if (!needsAnswer) return undefined
  return isClosedOff(reading) ? weakly : seeminglyWorking
}

/** A prompt that is known to be one: a shell marked it, its line editor is back, or it was typed at before. */
const byKnownPrompt: Rule = ({ typed, picture, reading, isAtMarkedPrompt, strongly }) => {
  const { beforeCursor } = picture
  if (isAtMarkedPrompt) return strongly
  if (typed?.hasLinesAhead && !isClosedOff(reading)) return seeminglyWorking
  if (picture.looksBusy) return undefined
  const isInEditor = typed?.isEditorBack === true && !picture.isAlternate && beforeCursor !== "nothing"
  if (!isInEditor && beforeCursor !== "same prompt") return undefined
  return reading?.isRunning || beforeCursor === "text" ? waiting(quiet.guessed) : strongly
}

/** A thread runs, nothing has been drawn yet, or the screen shows progress. */
const bySignsOfWork: Rule = ({ typed, picture, reading }) => {
  if (reading?.isRunning || (picture.isBlank && picture.isAlternate)) return likelyWorking
  if (isClosedOff(reading)) return undefined
  const isStarting = typed === undefined && reading?.isAlone === false
  if (picture.isBlank && isStarting) return seeminglyWorking
  // A program such as top shows percentages for as long as it runs.
  const isMonitor = reading?.isAlone === true && picture.isAlternate
  return picture.looksBusy && !isMonitor ? seeminglyWorking : undefined
}

const byQuestion: Rule = ({ picture, weakly }) => (picture.beforeCursor === "question" ? weakly : undefined)

/** The reader runs a command on the user's behalf, as an editor or a relay does. */
const byRunningCommand: Rule = ({ picture, reading, wasCommand }) => {
  const hasStartedChild = reading?.isSameProcess === true && reading.children === "new"
  if (!hasStartedChild) return picture.isInCommand ? seeminglyWorking : undefined
  const screenAgrees = picture.isInCommand || (wasCommand && picture.beforeCursor === "nothing")
  return screenAgrees ? evidentlyWorking : likelyWorking
}

/** The program draws a whole screen or a frame, which shows no question and no work. */
const byDrawing: Rule = ({ typed, picture, reading, isLineMode, wasCommand, keyMs, weakly }) => {
  if (picture.isAlternate) return weakly
  if (!picture.isCursorHidden && !picture.isDrawnAround) return undefined
  if (reading === undefined) {
    // With no witness of its timers, a command that has just started must be silent for a whole frame.
    const quietMs = Math.max(keyMs, quiet.guessed + (wasCommand ? frameMs : 0))
    return isLineMode ? seeminglyWorking : { says: "waiting", quietMs, needsRawMode: true }
  }
  // Soon after Enter, a program that is about to wake by itself may only be between two frames.
  const isSoonAfterEnter = typed?.endsWith === "enter" && typed.ageMs <= 2 * frameMs
  const isAboutToWake = !reading.isAlone && (reading.timeoutMs ?? Infinity) <= frameMs
  return isSoonAfterEnter && isAboutToWake ? seeminglyWorking : weakly
}

/** The screen shows plain text, and no prompt. */
const byDefault = ({ typed, picture, reading, wasCommand, weakly }: Scene): Verdict => {
  // A REPL that took a command and has not prompted again is still at it, whatever its threads wait for.
  const owesPrompt = wasCommand && reading?.isSameProcess === true
  if (isClosedOff(reading) && !owesPrompt) return weakly
  if (wasCommand && reading === undefined && typed?.atPrompt === "marked") return likelyWorking
  if ((wasCommand || picture.hasClosed) && picture.beforeCursor === "nothing") return seeminglyWorking
  // It only looks for input now and then, as a curses program with a timeout does.
  return reading?.isAlone || isClosedOff(reading) ? waiting(quiet.escape) : unknown
}

/** The first rule that applies decides. */
export const judge = (evidence: Evidence): Verdict => {
  const { witness, typed, picture } = evidence
  if (witness === "no reader") return certainlyWorking
  const reading = witness === "unknown" ? undefined : witness
  if (isPlainRead(reading)) return waiting(0)
  const isTimingEscape = (reading?.timeoutMs ?? Infinity) <= escapeMs && typed?.endsWith === "escape"
  if (isTimingEscape && typed.ageMs <= escapeMs) return certainlyWorking
  if (picture === undefined)
    return reading?.isAlone || isClosedOff(reading) ? waiting(reading?.hasTimer ? quiet.escape : 0) : unknown
  const scene = sceneOf(evidence, reading, picture)
  return (
    byStaleScreen(scene) ??
    byKnownPrompt(scene) ??
    bySignsOfWork(scene) ??
    byQuestion(scene) ??
    byRunningCommand(scene) ??
    byDrawing(scene) ??
    byDefault(scene)
  )
}
