// What a reply says beside the program's lines, each as a sentence with no full stop.

import { whyItEnded } from "../dialogue/ending.js"
import { rules } from "../dialogue/verdict.js"
import type { WaitResult } from "../dialogue/WaitResult.js"
import type { HeldBack } from "../HeldBack.js"
import type { Command } from "../shell/Command.js"
import { clip } from "./cutting.js"
import { replyLimits } from "./limits.js"
import { endedAsAsked, ownCommand, type Request, seeksMatch } from "./Request.js"
import type { Voice } from "./Voice.js"

export const sentence = (clause: string): string => clause.charAt(0).toUpperCase() + clause.slice(1)

const quoted = (text: string): string => JSON.stringify(clip(text, replyLimits.quoted))

/** Why the wait ended, if the caller asked for something else. The tools' attributes say that, so they leave it out. */
export const surpriseIn = (result: WaitResult, request: Request): string | undefined => {
  const { reason, heldBack } = result
  const isCommandsEnd = reason === "input" && request.wait.until === "exit" && result.commandExit === undefined
  // Which port it was is news.
  if (reason === "port" && request.wait.port === "any") return sentence(whyItEnded(result))
  if (endedAsAsked(result, request) || isCommandsEnd || (heldBack !== undefined && reason !== "exit")) return undefined
  const isEarly = seeksMatch(request.wait) && (reason === "exit" || reason === "input")
  const awaited = request.wait.port === undefined ? "the pattern came" : "the port opened"
  return sentence(whyItEnded(result)) + (isEarly ? ` before ${awaited}` : "")
}

/** Who has the terminal, and how to get past it. */
const wayPast = ({ why }: HeldBack, voice: Voice): string | undefined =>
  ({
    failed: undefined,
    stopOn: undefined,
    unknownStatus: undefined,
    running: `What is meant for it needs a call of its own: ${voice.enter("LINE")}. Or end it with ${voice.press("Ctrl+C")}`,
    busy: `Send it again once the program asks, or end that with ${voice.press("Ctrl+C")}. To type anyway: ${voice.typeAnyway}`,
    password: undefined,
    pager: `Leave the pager with ${voice.enter("q")}, then send the rest again`,
    key: `Give it one key, as with ${voice.press("Enter")}, then send the rest again`,
    confirm: `Answer with ${voice.enter("y")} or ${voice.enter("n")}, then send the rest again`,
    newReader: "If the line is meant for it, send it again",
    unfinished: `Cancel that with ${voice.press("Ctrl+C")}, then send the line again`,
    leftover: `Clear it with ${voice.press("Ctrl+C")}, then send the line again`,
    notAdopted: `Nothing was run. To enter the line as it is: ${voice.enter("LINE")}`,
  })[why]

const heldBackNotes = (heldBack: HeldBack, voice: Voice): Array<string> => {
  const { message, why, program, prompt } = heldBack
  const way = wayPast(heldBack, voice)
  const where = prompt.trim() === "" ? "" : ` at ${quoted(prompt.trim())}`
  const who = program === undefined ? where && `The terminal is${where}` : `The terminal has ${quoted(program)}${where}`
  return [
    message.replace(/\.$/, ""),
    ...(way === undefined || (why === "busy" && program === undefined) ? [] : [who]),
    way ?? "",
  ].filter(Boolean)
}

/** Why a command has no code, and what to give next. */
const noteOnCommand = (result: WaitResult, request: Request, voice: Voice): string | undefined => {
  const command = ownCommand(result)
  if (command === undefined || result.reason === "exit") return undefined
  const unknown = "The command's status is unknown"
  const forStatuses = `If this is a shell, ${voice.run} gives a status, and later lines then have one too`
  switch (command.cause) {
    case "syntax":
      return `The shell refused the line, and ran none of it. Mend its syntax${command.text.includes("!") ? `, or if the "!" is plain text, use ${voice.run}` : ""}`
    case "unfinished":
      return "The line left a quote or a block open, and was cancelled. Close that, and send it again"
    case "notAdopted":
      if (command.outcome === "running" && !command.isEntered) return undefined
      return `${command.outcome === "running" ? "The command has come to another prompt" : unknown}. ${forStatuses}`
    case "integration":
      return `${unknown}, since shell integration could not be set up: ${command.detail?.replace(/\.$/, "")}. Use ${voice.run}`
    case "unreported":
      return `${unknown}: the shell gave none. To ask the shell: ${voice.enter("echo $?")}`
    case "shellEnded":
      return `${unknown}: its shell went away first. See what has the terminal now with ${voice.look}`
    case "innerShell":
      return undefined
  }
  const isMet = request.hasCondition && endedAsAsked(result, request)
  if (command.outcome !== "running" || !command.isEntered || isMet || result.reason === "timeout") return undefined
  if (result.reason === "idle") return `The command is silent, and has not ended. To wait for that: ${voice.waitForEnd}`
  if (result.heldBack !== undefined) return undefined
  if (result.hiddenInput) return "The command has not ended"
  if (result.screen !== undefined) return "The command has not ended: it fills the screen, and waits for keys"
  // Before the command has printed anything, the last line is its own echo.
  const question = result.lines.findLast(({ number }) => number > command.lines.offset)?.text.trim()
  return `The command has not ended: it asks ${question ? quoted(question) : "for input"}. Answer with ${voice.enter("ANSWER")}`
}

const noteOnFailures = (failed: ReadonlyArray<Command>): string => {
  const named = failed
    .slice(-replyLimits.failures)
    .map(
      ({ text, exitCode }) =>
        `${quoted(text)} ${exitCode === undefined ? "was refused" : `ended with status ${exitCode}`}`,
    )
  const more = failed.length > named.length ? `, after ${failed.length - named.length} more had failed` : ""
  return `Meanwhile, ${named.join(", ")}${more}`
}

const spanOf = (ms: number): string =>
  ms < 1_000 ? `${Math.ceil(ms)} ms` : ms < 120_000 ? `${(ms / 1_000).toFixed(1)} s` : `${Math.round(ms / 60_000)} min`

/** A match that was there before the call may be a watcher's verdict on an earlier save. */
const noteOnAge = ({ matchAgeMs }: WaitResult, { wait, onlyWaits }: Request, { since }: Voice): string | undefined =>
  matchAgeMs === undefined || wait.since !== undefined || !onlyWaits
    ? undefined
    : `The match was printed ${spanOf(matchAgeMs)} before this call. For only what follows an edit, give ${since}`

const seemsToWait = (result: WaitResult): boolean =>
  rules.some(({ because, says }) => because === result.because && says === "waiting")

/** What may keep a wait from ever ending, and how to go on with it. */
const notesOnUnfinished = (result: WaitResult, { wait, hasCondition }: Request, voice: Voice) => {
  const { outcome, exitCode, isEntered } = ownCommand(result) ?? {}
  const asks = !result.hiddenInput && seemsToWait(result)
  // A wait until input would be a success at the command's next question.
  const again = !hasCondition && outcome === "running" && isEntered ? voice.waitForEnd : voice.waitOn
  return [
    seeksMatch(wait)
      ? exitCode !== undefined && `The command has ended, with status ${exitCode}`
      : asks && wait.until === "exit" && `It seems to wait for a line: ${voice.enter("LINE")}`,
    voice.waitOn && `To wait more: ${again}`,
  ]
}

/** What the caller must know beside the output, and what to give next. */
export const notesOn = (result: WaitResult, request: Request, voice: Voice): Array<string> => {
  const { skipped, hiddenInput, heldBack, cleared, stoppedOn, failedUnseen } = result
  const onCommand = noteOnCommand(result, request, voice)
  const isUnfinished = result.seen !== undefined && !endedAsAsked(result, request)
  // The program does ask, and the call was too short to make sure of that.
  const isTooShort = heldBack?.why === "busy" && result.reason === "timeout" && seemsToWait(result)
  const tooShort = "The time was up before a line could be entered. Send it again with a longer timeout"
  return [
    isTooShort ? tooShort : isUnfinished && result.seen,
    onCommand,
    noteOnAge(result, request, voice),
    result.mayBeStale &&
      "A run may have been under way when the file changed, so this may be its verdict. If another run follows, wait for that",
    result.echoMatch !== undefined && `${quoted(result.echoMatch)} matched, but was taken for the echo of your input`,
    result.passedOver && `${result.passedOver} unread lines from before the file changed are left out`,
    result.portTaken && "Another process had the port first, and does not count. End that one, or use another port",
    ...(isUnfinished && !onCommand && !heldBack ? notesOnUnfinished(result, request, voice) : []),
    stoppedOn !== undefined && `Stopped on ${quoted(stoppedOn)}`,
    ...(heldBack === undefined || isTooShort ? [] : heldBackNotes(heldBack, voice)),
    hiddenInput && voice.giveSecret && `It asks for a password: use ${voice.giveSecret}`,
    cleared !== undefined && `Text that stood at the prompt was taken away first: ${quoted(cleared)}`,
    failedUnseen && noteOnFailures(failedUnseen),
    result.notUtf8 && "Some bytes were not UTF-8, and show as U+FFFD. Run the program through luit -encoding NAME",
    skipped > 0 && `${skipped} lines were too long to test with the pattern`,
  ].filter((note) => typeof note === "string")
}
