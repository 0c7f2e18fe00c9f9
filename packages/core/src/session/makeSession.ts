import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { DriverError } from "../errors.js"
import { whenThereIsTime } from "../eventLoop.js"
import { checkSize, checkTags } from "../launch/checks.js"
import { outputStream, type Tap, tapBytes, tapStream } from "../output/streams.js"
import { findOnScreen } from "../screen/find.js"
import { followLines } from "../screen/LineFollower.js"
import { Snapshots } from "../screen/Snapshots.js"
import { followShell } from "../shell/followShell.js"
import { traced } from "../telemetry.js"
import { wellFormed } from "../utf16.js"
import { tapAsciicast } from "./asciicast.js"
import * as checks from "./checks.js"
import type { Life } from "./Life.js"
import type { Session } from "./Session.js"

/** The handle that users hold: each method checks its arguments, and then the part whose job it is acts. */
export const makeSession = (
  life: Life,
  byRegistry: Pick<Session, "restart" | "remove">,
  earlyTap: Tap<Uint8Array> | undefined,
): Session => {
  const { services, id } = life
  const { output, display, input: program, dialogue } = life.terminal
  const attributes = { "session.id": id, "session.owner": life.owner }
  const snapshots = new Snapshots(display, services.rules.maxOutput, (text) => program.reply(text))
  const { keyboard } = dialogue
  const waiting = <A, E>(operation: "send" | "wait" | "run", call: Effect.Effect<A, E>) =>
    whenThereIsTime(traced(operation, attributes)(call))
  let unclaimedTap = earlyTap
  return {
    id,
    info: Effect.sync(() => life.info),
    exit: life.exit,

    write: (data) => keyboard.write(data),
    type: (input) => dialogue.type(input),
    send: (input, options = {}) => waiting("send", dialogue.send(input, options)),
    endInput: keyboard.endInput,
    wait: (options = {}) => waiting("wait", dialogue.wait(options)),
    expect: (options = {}) => waiting("wait", dialogue.expect(options)),
    run: (command, options = {}) => waiting("run", dialogue.run(command, options)),
    activity: dialogue.activity,
    hiddenInput: keyboard.hiddenInput.now,
    foreground: Effect.suspend(() => program.process?.foreground ?? Effect.succeed(undefined)),
    followShell: followShell(display, dialogue.shell),

    read: (options = {}) =>
      Effect.map(checks.checkRead(options), ({ cursor = 0, maxLength = Infinity }) =>
        output.raw.read(cursor, maxLength),
      ),
    cursor: Effect.sync(() => output.raw.end),
    stream: (options = {}) =>
      Stream.unwrap(Effect.map(checks.checkStream(options), () => outputStream(output, options))),
    bytes: tapStream(() => {
      const tap = unclaimedTap ?? tapBytes(output)
      unclaimedTap = undefined
      return tap
    }),
    asciicast: tapStream(() => tapAsciicast(output, life.info, services.clock)),
    leaveQueriesToViewer: output.leaveQueriesToViewer,
    annotate: (text) =>
      Effect.flatMap(checks.checkAnnotation(text), () =>
        life.run?.durable !== undefined && life.lost === undefined
          ? life.run.durable.annotate(wellFormed(text))
          : Effect.sync(() => output.annotate(text)),
      ),

    screen: Effect.map(display.liveScreen("Reading the screen"), (screen) => screen.view()),
    styledScreen: Effect.map(display.liveScreen("Reading the screen"), (screen) => screen.styledView()),
    findOnScreen: (options) =>
      Effect.gen(function* () {
        const pattern = yield* checks.checkFind(options)
        const compiled = yield* services.search.compile(pattern, options.ignoreCase ?? false)
        return yield* findOnScreen((yield* display.liveScreen("Finding text")).styledView(), compiled)
      }),
    snapshot: (options = {}) => Effect.flatMap(checks.checkSnapshot(options), () => snapshots.take(options)),
    lines: (options = {}) =>
      Effect.andThen(checks.checkPage(options), display.liveScreen("Reading lines")).pipe(
        Effect.flatMap((screen) => services.paging.page(screen.source(), options)),
      ),
    followLines: followLines(display),
    search: (options) =>
      Effect.gen(function* () {
        const { pattern, ignoreCase = false } = yield* checks.checkSearch(options)
        const compiled = yield* services.search.compile(pattern, ignoreCase)
        const screen = yield* display.liveScreen("Searching")
        return yield* services.search.search(screen.source(), compiled, options)
      }),
    position: Effect.map(display.liveScreen("A position"), (screen) => screen.lines().cursor),

    resize: (size) => Effect.flatMap(checkSize(size, services.rules), (checked) => life.resize(checked)),
    setTitle: (title) => Effect.flatMap(checks.checkTitle(title), () => life.update({ title })),
    addTags: (added) =>
      Effect.flatMap(checkTags(added), () =>
        Effect.flatMap(checkTags({ ...life.identity.tags, ...added }), (tags) => life.update({ tags })),
      ),
    signal: (name) => Effect.flatMap(checks.checkSignal(name), () => program.process?.signal(name) ?? Effect.void),
    signalForeground: (name) =>
      Effect.flatMap(checks.checkSignal(name), () => {
        const { process } = program
        if (process === undefined) return Effect.void
        const driver = services.driver.name
        const message = `The ${driver} driver cannot signal the foreground job. Type Ctrl+C, or signal the program.`
        return process.signalForeground?.(name) ?? new DriverError({ driver, reason: "Unsupported", message })
      }),
    ...byRegistry,
    kill: traced("kill", attributes)(life.kill),
    disown: Effect.suspend(() => (life.isFinished && life.run !== undefined ? life.run.process.disown : Effect.void)),
  }
}
