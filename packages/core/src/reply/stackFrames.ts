import type { Line } from "../lines/Line.js"
import type { Shown } from "./Voice.js"

/** One line of a body, and the first and last of the session's lines that it stands for. */
export interface Entry {
  readonly from: number
  readonly to: number
  readonly shown: Shown
}

/** An entry that is one of the program's lines. */
type Printed = Entry & { readonly shown: string }

/** A shorter run of frames is shown whole. */
const longRun = 6
/** Frames of the program's own code that a folded run keeps, from the innermost. */
const ownFramesKept = 6
/** Fewer frames than this are not worth a note in their place. */
const leastFolded = 2
/** No real frame is longer, and the patterns below are then cheap on any line. */
const longestFrame = 1_000

const pythonFrame = /^[\s|]+File ".*", line \d+/
/** Node, Java and .NET; Ruby; PHP. A debugger's frames are not here: its user has asked for them. */
const oneLineFrame =
  /^\s+at (?:\S.*\)(?: ~?\[.*\]| in .*:line \d+)?|\S.*:\d+:\d+)(?: \{)?$|^\s+from \S+:\d+:in |^#\d+ \S+\(\d+\): /
const rustFrame = /^\s+\d+: +(?:0x[\da-f]+ - \S|\w+::.*[>}\w]$|<.*>::\S+$|_\w+$|rust_\w+$)/
const rustPlace = /^\s+at \S/
/** Go names the function on one line, and its place on the next. */
const goPlace = /^\s+\S+\.(?:go|s):\d+(?: \+0x[\da-f]+.*)?$/

/** Code of the runtime or of a dependency. */
const foreignCode =
  /node_modules|[( ]node:|<anonymous>\)|\(native\)|(?:site|dist)-packages|\/lib\/python\d|<frozen |\/rustc\/|\/\.cargo\/|[ <](?:std|core|alloc)(?:\[\w+\])?::|<unknown>$|: +_|\/pkg\/mod\/|\/src\/(?:runtime|testing|reflect|net)\/|\/gems\/|\/vendor\/|\sat (?:java|javax|jakarta|jdk|sun|kotlin|scala|System|Microsoft|org\.(?:junit|springframework|apache|gradle))\./

const indentOf = (text: string): number => text.search(/[^\s|]|$/)

/** How many lines the frame that starts at `index` takes, or 0 if none starts there. */
const frameLength = (texts: ReadonlyArray<string>, index: number): number => {
  const [text = "", next = ""] = [texts[index], texts[index + 1]]
  if (text.length > longestFrame || next.length > longestFrame) return 0
  if (pythonFrame.test(text)) {
    let length = 1
    while (texts[index + length] && indentOf(texts[index + length] ?? "") > indentOf(text)) length++
    return length
  }
  if (rustFrame.test(text)) return rustPlace.test(next) ? 2 : 1
  if (goPlace.test(next) && /^\S/.test(text)) return 2
  return oneLineFrame.test(text) ? 1 : 0
}

type Frame = ReadonlyArray<Printed>

/** Where it was thrown, and the way there through the program's own code. */
const worthKeeping = (run: ReadonlyArray<Frame>): Set<Frame | undefined> => {
  const innermostFirst = pythonFrame.test(run[0]?.[0]?.shown ?? "") ? run.toReversed() : run
  const own = innermostFirst.filter((frame) => !frame.some(({ shown }) => foreignCode.test(shown)))
  return new Set([innermostFirst[0], ...own.slice(0, ownFramesKept), own.at(-1)])
}

const foldRun = (run: ReadonlyArray<Frame>): Array<Entry> => {
  if (run.length < longRun) return run.flat()
  const kept = worthKeeping(run)
  const entries: Array<Entry> = []
  let skipped: Array<Frame> = []
  for (const frame of [...run, undefined]) {
    if (frame !== undefined && !kept.has(frame)) {
      skipped.push(frame)
      continue
    }
    const [from, to] = [skipped[0]?.[0]?.from ?? 0, skipped.at(-1)?.at(-1)?.to ?? 0]
    if (skipped.length < leastFolded) entries.push(...skipped.flat())
    else entries.push({ from, to, shown: { note: `[lines ${from}-${to}: ${skipped.length} stack frames folded]` } })
    entries.push(...(frame ?? []))
    skipped = []
  }
  return entries
}

/** Consecutive lines, with a note in place of the frames of a long stack trace that say least. */
export const foldFrames = (lines: ReadonlyArray<Line>): Array<Entry> => {
  const all = lines.map(({ number, text }) => ({ from: number, to: number, shown: text.trimEnd() }))
  const texts = all.map(({ shown }) => shown)
  const parts: Array<ReadonlyArray<Entry>> = []
  let run: Array<Frame> = []
  for (let index = 0; index < all.length; ) {
    const length = frameLength(texts, index)
    if (length > 0) run.push(all.slice(index, index + length))
    else {
      parts.push(foldRun(run), all.slice(index, index + 1))
      run = []
    }
    index += Math.max(1, length)
  }
  return [...parts, foldRun(run)].flat()
}
