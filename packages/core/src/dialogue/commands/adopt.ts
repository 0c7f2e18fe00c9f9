import * as Effect from "effect/Effect"
import type { WriteError } from "../../errors.js"
import { randomHex } from "../../runtime.js"
import { Curtain } from "../../screen/Curtain.js"
import { greeting, othersOutput, programFor, zshPrelude } from "../../shell/adoptionScripts.js"
import type { DialogueParts } from "../DialogueParts.js"
import type { Addressee } from "./addressee.js"
import { comesTrue, prints, reactionMs, settle } from "./settle.js"
import { emptyLine } from "./UnenteredText.js"

/** A shell has this long for each of its two answers, which leaves room for a slow link and a slow prompt. */
const answerMs = 10_000

/**
 * Gives a running shell our marks, by typing to it. The screen sees none of that, and keeps the prompt that it shows.
 * If the reader does not answer as a shell, the screen is given all that it said, and this gives false.
 * It cannot be interrupted: a shell that was left half-way would take the next line for part of our program.
 */
export const adopt = (
  { display, keyboard, observer: { shell }, unentered, program: own }: DialogueParts,
  { kind, program }: Addressee,
  needsEmptying: boolean,
): Effect.Effect<boolean, WriteError> =>
  keyboard.unheard((send) =>
    Effect.gen(function* () {
      const { screen } = display
      // tmux and screen pass on no marks.
      if (screen === undefined || screen.modes.alternateScreen) return false
      const [nonce, curtain] = [randomHex(32), new Curtain()]
      const adopted = shell.expect(nonce)
      const isReady = (): boolean => shell.innermost === adopted && shell.isReadyForCommand
      const { process } = own
      const until = (condition: () => boolean) =>
        comesTrue(display, () => condition() || own.process !== process, answerMs)
      const answer = () => programFor(curtain.hidden, nonce)
      yield* Effect.acquireRelease(
        Effect.sync(() => display.lowerCurtain(curtain)),
        () => Effect.sync(() => display.raiseCurtain(isReady() ? othersOutput(curtain.hidden, nonce) : curtain.hidden)),
      )
      const prelude = (kind === "localShell" ? program?.name === "zsh" : shell.isPasteAfterPrompt) ? zshPrelude : ""
      yield* send(`${needsEmptying ? emptyLine : ""}${prelude}${greeting(nonce)}\r`)
      unentered.forget()

      // What is no shell prints an error, and is then silent.
      const hasRefused = Effect.gen(function* () {
        yield* until(() => curtain.hidden.includes("\n"))
        while (yield* prints(display, reactionMs));
      })
      const answered = until(() => answer() !== undefined)
      yield* kind === "localShell"
        ? answered
        : Effect.race(Effect.interruptible(answered), Effect.interruptible(hasRefused))

      const text = answer()?.program
      // An empty line ends the read of a shell that we have no program for, or whose answer is late.
      yield* send(text ?? "\r")
      if (text !== undefined) yield* until(isReady)
      // Only a mark shows where a prompt ends.
      if (!isReady() || adopted.traits.readyAt !== "mark") yield* settle(display)
      adopted.pid = kind === "localShell" ? program?.pid : undefined
      adopted.isRemote = kind !== "localShell"
      return isReady()
    }).pipe(Effect.scoped, Effect.uninterruptible),
  )
