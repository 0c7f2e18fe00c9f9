import { resolve } from "node:path"
import { isFinished, limits, type Owner, type Rules, type Session, type Size } from "@ptyard/core"
import type { Turns } from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { exitCodeOf } from "../commands/commandState.js"
import { startShellFor } from "../commands/runCommand.js"
import type { Broadcast } from "./Broadcast.js"
import { dimLine } from "./banners.js"
import { chooseShell, firstTerminalNote, type Platform } from "./Platform.js"
import type { LooseSize, Terminals } from "./Terminals.js"

const maxWaitMs = 120_000
const defaultReadLength = 20_000

interface Setting {
  readonly root: string
  readonly shell: string | undefined
  readonly platform: Platform
  readonly rules: Rules
}

export const makeTerminals = (owner: Owner, broadcast: Broadcast, turns: Turns, setting: Setting): Terminals => {
  const { root, platform, rules } = setting
  let created = 0
  let note = firstTerminalNote(platform)
  // A command's state needs a screen, and any terminal may be given a command. Queries stay the front end's to answer.
  const terminal = { screen: "live", answerQueries: rules.screen === "live" } as const

  const fit = ({ cols, rows }: LooseSize = {}): Size => {
    const clamp = (given: number) => Math.min(Math.max(Math.floor(given), rules.minSize), limits.size)
    return { cols: clamp(cols || rules.size.cols), rows: clamp(rows || rules.size.rows) }
  }

  /** A start that fails gives the note back. */
  const withNote = <A, E>(start: (banner: string) => Effect.Effect<A, E>): Effect.Effect<A, E> =>
    Effect.suspend(() => {
      const taken = note
      note = undefined
      const giveBack = () => {
        note ??= taken
      }
      return Effect.onError(start(taken === undefined ? "" : dimLine(taken)), () => Effect.sync(giveBack))
    })

  /** Once a session has started, viewers hear of it even if the caller has given up. */
  const starting = <A, E>(name: string, start: Effect.Effect<A, E>): Effect.Effect<A, E> =>
    turns.takeFor(name, Effect.andThen(broadcast.drain(name), Effect.uninterruptible(start)))

  /** After the starts asked for earlier, so that input which follows a create finds its terminal. */
  const inTurn = (name: string) => turns.takeFor(name, owner.get(name))
  const describe = (session: Session) => Effect.map(session.info, (info) => broadcast.describe(info))
  const keptOutput = (session: Session) =>
    Effect.map(Effect.orDie(session.read()), ({ text }) => ({ terminalId: session.id, data: text }))
  const everySession = Effect.flatMap(owner.list, (list) => Effect.allSuccesses(list.map(({ id }) => owner.get(id))))

  const end = (session: Session, forget: boolean) =>
    Effect.gen(function* () {
      yield* session.kill
      yield* broadcast.drain(session.id)
      if (forget) yield* Effect.andThen(session.remove, broadcast.publishList)
    })

  return {
    create: (name, { directory = "", cwd, title, size, forceBash } = {}) =>
      Effect.gen(function* () {
        const known = yield* Effect.option(Effect.flatMap(owner.get(name), describe))
        if (Option.isSome(known) && known.value.running) return known.value
        const session = yield* withNote((banner) =>
          owner.spawn({
            ...chooseShell(platform, setting.shell, forceBash),
            ...terminal,
            name,
            replaceFinished: true,
            project: root,
            cwd: resolve(root, cwd || directory),
            title: title ?? `Terminal ${++created}`,
            size: fit(size),
            banner,
          }),
        )
        yield* broadcast.follow(session)
        return yield* describe(session)
      }).pipe((start) => starting(name, start)),

    run: (name, command, { directory, size, forceBash } = {}) =>
      Effect.gen(function* () {
        const shell = chooseShell(platform, setting.shell, forceBash)
        const options = { id: name, project: root, directory, size: fit(size), shell, terminal, home: platform.home }
        const { session, typeCommand } = yield* withNote((note) => startShellFor(owner, command, options, note))
        yield* broadcast.follow(session, command)
        yield* typeCommand
        return yield* describe(session)
      }).pipe((start) => starting(name, start)),

    input: (name, data) => Effect.flatMap(inTurn(name), (session) => session.write(data)),
    key: (name, key) => Effect.asVoid(Effect.flatMap(inTurn(name), (session) => session.type({ keys: [key] }))),
    resize: (name, size) =>
      Effect.andThen(
        turns.takeFor(
          name,
          Effect.flatMap(owner.get(name), (session) => session.resize(fit(size))),
        ),
        broadcast.publishList,
      ),

    read: (name, cursor = 0, max = defaultReadLength) =>
      Effect.gen(function* () {
        const session = yield* owner.get(name)
        // In this order, a terminal that is said to have finished has no more to come.
        const info = yield* session.info
        if (isFinished(info)) yield* broadcast.drain(name)
        const output = yield* session.read({ cursor, maxLength: max })
        return { data: output.text, cursor: output.cursor, running: !isFinished(info), exitCode: exitCodeOf(info) }
      }),
    endCursor: (name) => Effect.flatMap(owner.get(name), (session) => session.cursor),
    replay: Effect.flatMap(everySession, (sessions) => Effect.all(sessions.map(keptOutput))),
    waitForOutput: (name, cursor, timeoutMs = maxWaitMs) =>
      Effect.gen(function* () {
        const session = yield* owner.get(name)
        if ((yield* session.read({ cursor, maxLength: 2 })).text !== "") return "output"
        const next = Stream.runHead(session.stream({ cursor, mode: "lossy" }))
        const outcome = yield* Effect.timeoutOption(next, Math.min(timeoutMs, maxWaitMs))
        return Option.isNone(outcome) ? "timeout" : Option.isNone(outcome.value) ? "exit" : "output"
      }),

    list: broadcast.list,
    kill: (name) =>
      Effect.gen(function* () {
        const session = yield* owner.get(name)
        yield* end(session, isFinished(yield* session.info))
      }).pipe((kill) => turns.takeFor(name, kill)),
    killAll: Effect.gen(function* () {
      const ending = (yield* everySession).map((session) => turns.takeFor(session.id, end(session, true)))
      // One terminal that will not end must not spare the others.
      yield* Effect.all(yield* Effect.all(ending, { concurrency: "unbounded", mode: "either" }))
    }),
  }
}
