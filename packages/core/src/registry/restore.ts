import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { ExitStatus } from "../driver/signals.js"
import { DriverError } from "../errors.js"
import type { Position } from "../lines/Line.js"
import { Life } from "../session/Life.js"
import type { FoundRecord } from "../session/Records.js"
import type { Ended } from "../session/state.js"
import type { StoredCommand } from "../shell/CommandLog.js"
import { RecordKeeper } from "./RecordKeeper.js"
import type { Registry } from "./Registry.js"
import { onDriver, type Services } from "./Services.js"
import { restart } from "./spawn.js"

/** This is added as the session's last line, so that every reader of its lines learns that some are missing. */
const cutNotice = "[ptyard: the end of this output is missing, since the disk was full or a write was cut short]"

const endOf = ({ facts: { id, state } }: FoundRecord, driver: string): Ended => {
  if (typeof state === "object") {
    const { killed, timedOut, ...status } = state
    return { is: "ended", outcome: Either.right(status as ExitStatus), killed, timedOut }
  }
  const message = `${id} was lost, with the process that held it, as in a crash or a reboot. Read it, or restart it.`
  const lost = new DriverError({ driver, reason: "Disconnected", message })
  return { is: "ended", outcome: Either.left(lost), killed: false, timedOut: false }
}

/** A command whose output was cut off ends with the notice, and takes no lines of a later program's. */
const endingAt =
  (end: Position) =>
  (command: StoredCommand): StoredCommand => {
    if (command.to !== undefined && command.to.line < end.line - 1) return command
    const from = command.from.line < end.line - 1 ? command.from : { line: end.line - 1, column: 0 }
    return { ...command, from, to: end, lastLine: undefined }
  }

const restoreOne = (base: Services, registry: Registry, record: FoundRecord): Effect.Effect<void> =>
  Effect.gen(function* () {
    const { owner, id, title, description, tags, size, createdAt, ...facts } = record.facts
    const { recipe, variables, startedAt, restarts } = facts
    const services = Either.getOrElse(onDriver(base, recipe.driver), () => base)
    const life = yield* Life.make(
      { ...services, history: record.history },
      { owner, id, title, description, tags, size, createdAt },
      { recipe: { ...recipe, env: {} }, withheld: variables, shellNonce: undefined, startedAt, restarts },
    )
    const { output, display, dialogue } = life.terminal
    const lines = [...record.screen.lines, ...(record.isCut ? [cutNotice] : [])]
    display.screen?.skipLines(record.screen.offset)
    // The screen does not count an empty last line until the cursor has left it.
    output.annotate(lines.join("\r\n") + (lines.at(-1) === "" ? "\r\n" : ""))
    yield* display.caughtUp
    // The screen may have left text undrawn until somebody looks, and drawing it would move the readers back.
    display.screen?.lines()
    const end = { line: record.screen.offset + lines.length, column: 0 }
    dialogue.shell.log.restore(record.isCut ? record.commands.map(endingAt(end)) : record.commands, end)
    // Nobody knows what a reader was given, and an old "ready" must not pass for word from a program that is gone.
    if (typeof facts.state === "string") dialogue.positions.startProgram(end.line, dialogue.shell.log.endedCount)
    life.endAs(endOf(record, services.driver.name))

    const keeper = yield* RecordKeeper.open(life, record)
    const owned = registry.sessionsOf(owner)
    owned.enter(life, (changes) => restart(services, owned, life, changes), { keeper })
  })

/**
 * For each owner with records of earlier hosts, an effect that makes finished sessions of them, once, and then leaves the
 * map. Each costs a screen, so a host that serves one project does not pay for the others'.
 */
export const restorers = (services: Services, registry: Registry): Effect.Effect<Map<string, Effect.Effect<void>>> =>
  Effect.gen(function* () {
    const pending = new Map<string, Effect.Effect<void>>()
    for (const [owner, read] of services.records === undefined ? [] : yield* services.records.list) {
      const restore = Effect.flatMap(read, (found) =>
        Effect.all(found.map((record) => restoreOne(services, registry, record))),
      )
      const once = yield* Effect.cached(Effect.map(restore, () => pending.delete(owner)))
      pending.set(owner, Effect.uninterruptible(Effect.asVoid(once)))
    }
    return pending
  })
