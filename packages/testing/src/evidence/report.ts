// At a failure: the files that are saved, and what is added to the error.
import { mkdirSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import type { StyledScreen } from "@ptyard/core"
import { stopwatch } from "@ptyard/core/internal"
import { Picture } from "@ptyard/pictures"
import * as Effect from "effect/Effect"
import { framed } from "../matchers/StyledText.js"
import { Censor } from "./Censor.js"
import type { Evidence, Program } from "./Evidence.js"
import { traceOf } from "./trace.js"

/** An error of any realm, or a runner's copy of one. */
export interface Failure {
  readonly message: string
  readonly stack?: string | undefined
}

/** Most runners print an error's stack, which has the message that the error was made with. */
export const reword = (failure: Failure, message: string): void => {
  const { message: old, stack = "" } = failure
  const frames = stack.includes(old) ? stack.slice(stack.indexOf(old) + old.length) : stack
  const heading = old !== "" && stack.includes(old) ? stack.slice(0, stack.indexOf(old)) : "Error: "
  const fields = { message, stack: heading + message + frames.replace(/^[\s\S]*?(?=\n\s+at |$)/, "") }
  for (const [name, value] of Object.entries(fields))
    Reflect.defineProperty(failure, name, { value, writable: true, configurable: true })
  // jest prints the message of a node:assert error only if it was not generated.
  if ("generatedMessage" in failure) Reflect.set(failure, "generatedMessage", false)
}

const notSaved = (error: unknown): string => `not saved: ${(error as Error).message}`

/** Gives the path, or why nothing is there. A full disk must not hide the test's own failure. */
const save = (folder: string, name: string, content: () => string | Uint8Array): string => {
  try {
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, name), content())
    return join(folder, name)
  } catch (error) {
    return notSaved(error)
  }
}

/** It is synchronous, so that it also works as the process exits. */
export const saveTrace = (folder: string, ...trace: Parameters<typeof traceOf>): string =>
  `Trace: ${save(folder, "trace.html", () => traceOf(...trace))}`

/** Saves a trace, and a picture and a recording of each program. Their paths and the screens are added to the error. */
export const report = async (evidence: Evidence, failure: Failure, folder: string): Promise<void> => {
  if (evidence.steps.length === 0) return
  const [failedAt, censor] = [stopwatch(), new Censor(evidence.secrets)]
  const message = censor.text(failure.message)
  const screens = new Map<Program, StyledScreen | undefined>()
  for (const program of evidence.programs.values())
    screens.set(program, await program.untraced.styledScreen().then(censor.screen, () => undefined))

  const parts = [message]
  for (const [index, [{ title, tape }, screen]] of [...screens].entries()) {
    const lines = [`Program ${index + 1}: ${censor.text(title)}`]
    if (screen !== undefined) {
      if (!message.includes(framed(screen))) lines.push(framed(screen))
      const saving = Effect.runPromise(Picture.png(screen)).then((png) => save(folder, `${index + 1}.png`, () => png))
      lines.push(`Picture: ${await saving.catch(notSaved)}`)
    }
    if (tape !== undefined) lines.push(`Recording: ${save(folder, `${index + 1}.cast`, () => tape.cast(censor))}`)
    parts.push(lines.join("\n"))
  }
  reword(failure, [...parts, saveTrace(folder, evidence, message, screens, failedAt)].join("\n\n"))
}
