// Whether a program waits for input. The whole decision is the table `rules`, which docs/waiting.md shows.
import type { Reader } from "../driver/PtyDriver.js"
import { isPlainRead, type Reading } from "./kernelSigns.js"
import type { Drawing, ScreenSigns } from "./screenSigns.js"
import type { Write } from "./Write.js"

export interface Evidence {
  readonly reader: Reader
  /** Undefined unless the kernel shows a thread that reads. */
  readonly reading: Reading | undefined
  /** Undefined before the first write. */
  readonly write: Write | undefined
  /** Before the first write, since the program started. */
  readonly sinceWriteMs: number
  /** How long the answer to a key may take to begin, judged by the last few. */
  readonly echoMs: number
  /** Since the last write, the output has paused and then gone on by itself. */
  readonly isAnimated: boolean
  readonly isAtMarkedPrompt: boolean
  /** The kernel shows no reader, and the terminal is known to be in line mode. */
  readonly isLineMode: boolean
  /** Both are empty with the screen off. */
  readonly screen: Partial<ScreenSigns>
  readonly drawing: Partial<Drawing>
}

/** Lengths of silence, in milliseconds. */
export const silence = {
  /** After a sure sign, when the kernel shows that nothing else is under way. */
  instant: 4,
  /** For the rest of a prompt, which may be in a relay. */
  brief: 15,
  /** Longer than a frame of a spinner, which is commonly 80 ms. */
  pause: 130,
  /** A full-screen program whose children are at work may be about to show their result. */
  children: 700,
  /** A program that shows its progress redraws within a second, and waits no longer for the rest of an Escape. */
  frame: 1_130,
  /** The screen suggests work. A timer that is due sooner than this is waited out. */
  screen: 3_000,
  /** A process or a shell's mark suggests work, though that may never end. */
  process: 10_000,
  /** A process and the screen both do. */
  both: 60_000,
}

/** A relay hears a socket or another terminal. neovim hears a pipe too, but from a child, which we can watch. */
const seesAll = ({ reading }: Evidence): boolean => reading !== undefined && (!reading.hearsOthers || reading.hasChild)

const isAnswered = ({ write, screen }: Evidence): boolean => !write?.isSilent && !screen.showsOnlyEcho

/** The last write was Enter at a prompt. */
const wasCommand = ({ write }: Evidence): boolean => write?.endsWith === "enter" && write.prompt !== undefined

/** A REPL that took a command and has not prompted again is still at it, whatever its threads wait for. */
const owesPrompt = (e: Evidence): boolean => wasCommand(e) && e.reading?.isSameProcess === true

/** How long an answer is expected. fish ignores Ctrl-C at an empty prompt, but a relay's silent Enter may be a dead link. */
const patienceMs = (e: Evidence): number => {
  if (e.write?.endsWith !== "quit") return seesAll(e) ? silence.process : Infinity
  return e.isAtMarkedPrompt || e.screen.atCursor === "same prompt" ? Math.max(silence.frame, e.echoMs) : silence.process
}

/** Enter or a quit key has drawn nothing yet. A full-screen program may ignore Enter. */
const isUnanswered = (e: Evidence): boolean =>
  !isAnswered(e) &&
  e.sinceWriteMs < patienceMs(e) &&
  (e.write?.endsWith === "quit" || wasCommand(e) || (e.write?.endsWith === "enter" && e.screen.layout !== "alternate"))

const isTimingEscape = ({ write, sinceWriteMs, reading }: Evidence): boolean =>
  write?.endsWith === "escape" && Math.max(sinceWriteMs, reading?.timeoutMs ?? Infinity) < silence.frame

/** Until an event loop's next timer has fired, unless only a key was typed or that timer is far off. */
const forTimer = ({ reading, write, screen }: Evidence): number =>
  reading?.isAlone === false &&
  screen.layout !== "alternate" &&
  reading.timeoutMs < silence.screen &&
  write?.isCommand !== false
    ? reading.timeoutMs + silence.pause
    : 0

/** emacs compiles in the background for minutes, so children only delay the verdict on a full screen. */
const forChildren = ({ reading }: Evidence): number =>
  reading?.isRunning || reading?.hasNewChild ? silence.children : 0

/** Until the next frame, if the program may be between two. */
const forFrame = (e: Evidence): number =>
  (e.isAnimated || e.write?.endsWith === "enter") && (!seesAll(e) || (e.reading?.timeoutMs ?? 0) < silence.screen)
    ? Math.max(silence.frame, forTimer(e))
    : 0

/** The silence after a prompt that is known to be one. */
const afterPrompt = (e: Evidence): number => {
  // An editor that kept bracketed paste on has not let go: it may still be echoing, or be a chat that works in a frame.
  if (e.write?.endsWith === "enter" && e.drawing.bracketedPaste && !e.drawing.isPasteNew)
    return Math.max(silence.pause, e.screen.layout === "frame" ? forFrame(e) : 0)
  if (e.reading?.isRunning) return silence.pause
  return seesAll(e) ? silence.instant : silence.brief
}

/** The kernel shows that a reader can be waiting for nothing but input and timers. */
const hearsOnlyTimers = ({ reading }: Evidence): boolean => reading?.hearsOthers === false && !reading.hasChild

/** The one place where words count. A screen that keeps redrawing is never silent for long, so there they expire. */
const forWords = (e: Evidence): number =>
  e.screen.soundsLikeWork && (e.screen.layout === "lines" ? !hearsOnlyTimers(e) : e.sinceWriteMs < silence.process)
    ? silence.screen
    : 0

/** Text that Node's readline did not draw, from a program that prompts with it, is likely a report. */
const forReadline = ({ write, reading }: Evidence): number =>
  write?.wasInReadline && !write.hasEditorLeft && reading?.isSameProcess !== false ? silence.screen : 0

/** The silence after a weaker sign than a known prompt: the longest that any doubt calls for. */
const afterGuess =
  (...doubts: ReadonlyArray<(evidence: Evidence) => number>) =>
  (e: Evidence): number =>
    e.reading?.isClosedOff
      ? silence.brief
      : Math.max(seesAll(e) ? silence.brief : silence.pause, ...doubts.map((doubt) => doubt(e)))

interface Rule {
  /** The rule's name, which results give as `because`. It never changes. */
  readonly because: string
  /** The same in words. */
  readonly seen: string
  readonly when: (evidence: Evidence) => boolean | undefined
  readonly says: "waiting" | "working" | "stopped" | "unknown"
  /** After this silence a wait ends: as `input` if the rule says `waiting`, and otherwise as `idle`. */
  readonly silenceMs: number | ((evidence: Evidence) => number)
}

const rule =
  (says: Rule["says"]) =>
  (because: string, seen: string, when: Rule["when"], silenceMs: Rule["silenceMs"]): Rule => ({
    because,
    seen,
    when,
    says,
    silenceMs,
  })

const [waiting, working] = [rule("waiting"), rule("working")]

const noSign = rule("unknown")("no-sign", "Nothing shows whether it works or waits", () => true, forTimer)

/** The first that applies decides. */
// biome-ignore format: a rule's name and words, and below them its test and its silence
export const rules: ReadonlyArray<Rule> = [
  // Proof: the kernel, and a shell's marks.
  rule("stopped")("stopped", "It is stopped, and SIGCONT would continue it",
    ({ reader }) => reader.state === "busy" && reader.stopped !== undefined, 0),
  working("no-reader", "Nothing in the foreground reads the terminal",
    ({ reader }) => reader.state === "busy", Infinity),
  waiting("blocked-read", "Its one thread is blocked reading the terminal, with no time limit",
    ({ reading }) => isPlainRead(reading), 0),
  waiting("shell-mark", "A shell has marked its prompt",
    (e) => e.isAtMarkedPrompt && !isUnanswered(e) && !isTimingEscape(e), afterPrompt),

  // Structure: the cursor, modes, frames, processes and punctuation.
  working("escape", "It waits to see whether Escape begins another key",
    isTimingEscape, Infinity),
  working("open-frame", "A synchronized frame is half drawn",
    ({ drawing }) => drawing.frameOpen, silence.screen),
  working("unanswered", "Enter, or a key that quits, has drawn nothing",
    (e) => isUnanswered(e) && !e.reading?.isClosedOff, silence.screen),
  working("lines-ahead", "It has not yet prompted for each line that was typed",
    ({ screen, reading }) => screen.hasLinesAhead && !reading?.isClosedOff, silence.screen),
  waiting("same-prompt", "The prompt that was last typed at is back",
    ({ screen }) => screen.atCursor === "same prompt" && !screen.showsProgress, afterPrompt),
  waiting("line-editor", "A line editor has drawn a prompt",
    ({ screen }) => screen.atCursor === "line editor" && !screen.showsProgress, afterPrompt),
  working("running", "A thread is running",
    ({ reading, screen }) => (screen.layout === "alternate" && !screen.isInCommand ? reading?.isReaderRunning : reading?.isRunning), silence.process),
  working("blank", "It has drawn nothing yet",
    ({ screen, write, reading }) => screen.isBlank && (screen.layout === "alternate" || (write === undefined && !reading?.isAlone && !reading?.isClosedOff)),
    ({ screen }) => (screen.layout === "alternate" ? silence.process : silence.screen)),
  // A monitor such as top, alone with its timer, shows percentages for as long as it runs.
  working("progress", "A spinner, a percentage, a count or an ellipsis shows",
    ({ screen, reading }) => screen.showsProgress && !reading?.isClosedOff && !(reading?.isAlone && screen.layout === "alternate"), silence.screen),
  waiting("form", "A prompt library marks a question as open",
    ({ screen }) => screen.atCursor === "form", afterGuess()),
  waiting("question", "The text before the cursor ends as a prompt or a question does",
    ({ screen }) => screen.atCursor === "question", afterGuess(forTimer, forReadline, forWords)),
  working("inner-command", "A command inside tmux or an editor has not come back",
    ({ screen }) => screen.isInCommand, ({ reading }) => (reading?.hasNewChild ? silence.both : silence.screen)),
  waiting("full-screen", "It has drawn the alternate screen",
    ({ screen }) => screen.layout === "alternate", afterGuess(forChildren, forWords)),
  waiting("watcher", "It watches files, and nothing runs",
    (e) => e.reading?.watchesFiles && !owesPrompt(e), afterGuess(() => silence.frame, forTimer)),
  working("child", "A child that it started after the last input is alive",
    ({ reading }) => reading?.hasNewChild, (e) => (wasCommand(e) ? silence.both : silence.process)),
  waiting("frame", "It has drawn a frame, with the cursor hidden or inside it",
    (e) => e.screen.layout === "frame" && !e.isLineMode, afterGuess(forFrame, forWords)),
  waiting("closed-off", "It has no timer, socket or child, so only input can wake it",
    (e) => e.reading?.isClosedOff && !owesPrompt(e), silence.brief),
  waiting("unfinished-line", "A line is unfinished or ends with a colon, and it reads with no timer, socket or child",
    (e) => e.screen.atCursor === "unfinished" && hearsOnlyTimers(e) && (e.reading?.isAlone || e.reading?.timeoutMs === Infinity), afterGuess(() => silence.frame)),
  // `read -t` is also how a shell script sleeps.
  waiting("timed-read", "Its one thread reads the terminal, with a time limit",
    (e) => e.reading?.isAlone && !(wasCommand(e) && e.drawing.cursorVisible), 2 * silence.pause),
  working("no-prompt", "It took a command, or left its screen or frame, and has not prompted since",
    (e) => wasCommand(e) || e.write?.screen?.isAlternate || e.screen.layout === "frame" || e.drawing.cursorVisible === false,
    ({ write, reading }) => (write?.wasAtMark && reading?.isSameProcess !== false ? silence.process : silence.screen)),
  noSign,
]

export interface Verdict extends Pick<Rule, "because" | "seen" | "says"> {
  readonly silenceMs: number
}

/** The answer to a key may not have begun. Where no kernel shows a wait for more after Escape, one is assumed. */
const forKey = (e: Evidence): number =>
  Math.max(
    isAnswered(e) ? 0 : e.echoMs,
    e.write?.endsWith === "escape" && e.reading === undefined ? 2 * silence.pause : 0,
  )

export const judge = (evidence: Evidence): Verdict => {
  const { because, seen, says, silenceMs } = rules.find(({ when }) => when(evidence)) ?? noSign
  const ms = typeof silenceMs === "number" ? silenceMs : silenceMs(evidence)
  return { because, seen, says, silenceMs: says === "waiting" && ms > 0 ? Math.max(ms, forKey(evidence)) : ms }
}
