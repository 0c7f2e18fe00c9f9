// Whether a program waits for input: one pure function of all the evidence, with the kernel as one witness.
import type { Surroundings } from "../driver/PtyDriver.js"

/** What the kernel says of a thread that is blocked on the terminal. */
export interface Reading extends Pick<Surroundings, "isAlone" | "isRunning" | "hasTimer" | "hearsOthers"> {
  /** The read's own time limit. */
  readonly timeoutMs: number | undefined
  /** The same process was reading before the last write. */
  readonly isSameProcess: boolean
  /** `new`: one has started since the last write. */
  readonly children: "none" | "old" | "new"
}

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
  /** `unknown` where the kernel will not say. */
  readonly witness: Reading | "no reader" | "unknown"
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
/** A process or a shell's mark says so, though it may belong to something that never ends. */
const likelyWorking: Verdict = { says: "working", idleMs: 10_000 }
/** Only the screen says so. */
const seeminglyWorking: Verdict = { says: "working", idleMs: 3_000 }
const unknown: Verdict = { says: "unknown" }

const waiting = (quietMs: number): Verdict => ({ says: "waiting", quietMs })

/** Nothing but input can wake it. */
const isClosedOff = (reading: Reading | undefined): boolean =>
  reading !== undefined &&
  !reading.isRunning &&
  !reading.hasTimer &&
  !reading.hearsOthers &&
  reading.children === "none"

/** The first rule that applies decides. */
export const judge = (evidence: Evidence): Verdict => {
  const { witness, typed, picture } = evidence
  if (witness === "no reader") return certainlyWorking
  const reading = witness === "unknown" ? undefined : witness
  if (reading?.isAlone && reading.timeoutMs === undefined) return waiting(0)
  const isTimingEscape = (reading?.timeoutMs ?? Infinity) <= escapeMs && typed?.endsWith === "escape"
  if (isTimingEscape && typed.ageMs <= escapeMs) return certainlyWorking
  if (picture === undefined)
    return reading?.isAlone || isClosedOff(reading) ? waiting(reading?.hasTimer ? quiet.escape : 0) : unknown
  return judgePicture(evidence, reading, picture)
}

const judgePicture = (
  { typed, isAtMarkedPrompt, isLineMode }: Evidence,
  reading: Reading | undefined,
  picture: Picture,
): Verdict => {
  const { beforeCursor } = picture
  // A relay hears a socket or another terminal. An editor that hears its own child is no relay: we see that child.
  const seesAll = reading !== undefined && (!reading.hearsOthers || reading.children !== "none")
  const isStarting = typed === undefined && reading?.isAlone === false
  const isSilent = typed?.isAnswered === false
  const keyMs = Math.max(
    isSilent ? typed.echoMs : 0,
    typed?.endsWith === "escape" && reading === undefined ? quiet.escape : 0,
  )
  const strongly = waiting(Math.max(keyMs, seesAll ? quiet.witnessed : quiet.unwitnessed))
  const weakly = waiting(Math.max(keyMs, seesAll ? quiet.unwitnessed : quiet.guessed))
  const wasCommand = typed?.endsWith === "enter" && typed.atPrompt !== undefined

  if (picture.isFrameOpen) return seeminglyWorking
  // The prompt that still shows is the one at which this was typed.
  const mustBeAnswered =
    typed?.endsWith === "quit" || (typed?.endsWith === "enter" && (wasCommand || !picture.isAlternate))
  if (isSilent && mustBeAnswered) return isClosedOff(reading) ? weakly : seeminglyWorking
  if (isAtMarkedPrompt) return strongly
  if (typed?.hasLinesAhead && !isClosedOff(reading)) return seeminglyWorking
  if (typed?.isEditorBack && !picture.isAlternate && beforeCursor !== "nothing" && !picture.looksBusy)
    return reading?.isRunning || beforeCursor === "text" ? waiting(quiet.guessed) : strongly
  if (beforeCursor === "same prompt" && !picture.looksBusy)
    return reading?.isRunning ? waiting(quiet.guessed) : strongly

  if (reading?.isRunning) return likelyWorking
  if (picture.isBlank && picture.isAlternate) return likelyWorking
  if (picture.isBlank && isStarting && !isClosedOff(reading)) return seeminglyWorking
  if (picture.looksBusy && !isClosedOff(reading) && !(reading?.isAlone && picture.isAlternate)) return seeminglyWorking
  if (beforeCursor === "question") return weakly
  if (reading?.isSameProcess && reading.children === "new")
    return picture.isInCommand || (wasCommand && beforeCursor === "nothing")
      ? { says: "working", idleMs: 60_000 }
      : likelyWorking

  if (picture.isInCommand) return seeminglyWorking
  if (picture.isAlternate) return weakly
  if (picture.isCursorHidden || picture.isDrawnAround) {
    // With no question to be seen, a program that is about to wake by itself may only be between two frames.
    const isAboutToWake =
      typed?.endsWith === "enter" && typed.ageMs <= 2 * frameMs && (reading?.timeoutMs ?? Infinity) <= frameMs
    if (reading !== undefined) return isAboutToWake && !reading.isAlone ? seeminglyWorking : weakly
    // With no witness of its timers, only a whole frame's silence shows that of a command that has just started.
    const quietMs = Math.max(keyMs, quiet.guessed + (wasCommand ? frameMs : 0))
    return isLineMode ? seeminglyWorking : { says: "waiting", quietMs, needsRawMode: true }
  }

  const isSameReader = wasCommand && reading?.isSameProcess === true
  if (isClosedOff(reading) && !isSameReader) return weakly
  if (wasCommand && reading === undefined && typed.atPrompt === "marked") return likelyWorking
  if ((wasCommand || picture.hasClosed) && beforeCursor === "nothing") return seeminglyWorking
  // It only looks for input now and then, as a curses program with a timeout does.
  return reading?.isAlone || isClosedOff(reading) ? waiting(quiet.escape) : unknown
}
