// Whether a line may go to the reader that is there: pure functions of what is known.

import type { Why } from "../../HeldBack.js"
import { type Ending, hasFailed } from "../../shell/Command.js"
import { isRelay } from "../programs.js"
import type { Addressee } from "./addressee.js"
import { isOneKey, isPagerCommand, isShortAnswer, looksLikeContinuation, looksLikeQuestion } from "./prompts.js"

/** The shell command that a call's last line had to do with. */
export interface Previous {
  readonly command: Ending
  /** The line was the command, or part of it. Otherwise it was an answer to it. */
  readonly isEntered: boolean
}

/** After a shell's command, a line is for a shell alone, and only if that command is known to have succeeded. */
export const obstacleAfter = ({ command, isEntered }: Previous, { kind }: Addressee): Why | undefined => {
  if (hasFailed(command)) return "failed"
  if (command.outcome === "unknown") return "unknownStatus"
  if (command.outcome === "exited" || !isEntered || kind === "continuation" || kind === "localShell") return undefined
  if (kind === "shellLike") return "unknownStatus"
  return kind === "other" || kind === "shell" ? "running" : kind
}

/** A line that is plainly no answer is not typed into a pager, a read of one key or a yes-or-no question. */
export const obstacleToLine = (line: string, { kind }: Addressee): Why | undefined => {
  if (kind === "password") return kind
  if (kind === "pager") return isPagerCommand(line) ? undefined : kind
  if (kind === "key") return line === "" || isOneKey(line) ? undefined : kind
  return kind === "confirm" && !isShortAnswer(line) ? kind : undefined
}

/** Prompts of REPLs that are common behind ssh. */
const replPrompt = /^(?:>>>|\(\w+\)|\w+[=-][#>]|sqlite>|mysql>|irb\S*>) $/

/** `run` says that the reader is a shell. That is believed wherever the kernel and the prompt do not say otherwise. */
export const obstacleToRun = ({ kind, prompt, program, remoteCommand }: Addressee): Why | undefined => {
  if (kind === "password" || kind === "pager" || kind === "key" || kind === "confirm") return kind
  if (kind === "shellLike" && looksLikeContinuation(prompt)) return "unfinished"
  if (kind !== "other") return undefined
  const mayHideShell = remoteCommand?.split(/[\s/]+/).some(isRelay) ?? (program === undefined || isRelay(program.name))
  const mayBePrompt = prompt.trim() !== "" && !looksLikeQuestion(prompt) && !replPrompt.test(prompt)
  return mayHideShell && mayBePrompt ? undefined : "running"
}
