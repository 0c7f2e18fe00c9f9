import * as Effect from "effect/Effect"
import { portsOf } from "../dialogue/PortWatch.js"
import type { WaitOptions } from "../dialogue/WaitOptions.js"
import { DriverError } from "../errors.js"
import { whenThereIsTime } from "../eventLoop.js"
import { checkSize, checkTags } from "../launch/checks.js"
import { outputStream, type Tap, tapBytes, tapStream } from "../output/streams.js"
import { findOnScreen, patternToFind } from "../screen/find.js"
import { followScreen } from "../screen/followScreen.js"
import { followLines } from "../screen/LineFollower.js"
import { Snapshots } from "../screen/Snapshots.js"
import { styledInSlices } from "../screen/styledInSlices.js"
import { followShell } from "../shell/followShell.js"
import { traced } from "../telemetry.js"
import { wellFormed } from "../utf16.js"
import { invalid } from "../validate.js"
import { asciicastTaps, tapAsciicast } from "./asciicast.js"
import { withChecks } from "./calls/withChecks.js"
import type { Life } from "./Life.js"
import type { Session } from "./Session.js"

/** The handle that users hold: the table of calls checks the arguments, and then the part whose job it is acts. */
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
  const waiting = <A, E>(call: Effect.Effect<A, E>) => whenThereIsTime(traced("wait", attributes)(call))
  let unclaimedTap = earlyTap
  const tapCast = () => tapAsciicast(output, life.info, services.clock)
  const session = withChecks({
    id,
    info: Effect.sync(() => life.info),
    exit: life.exit,

    write: (data) => keyboard.write(data),
    type: (input) => dialogue.type(input),
    send: (input, options = {}) => traced("send", attributes)(dialogue.send(input, options)),
    endInput: keyboard.endInput,
    wait: (options = {}) => waiting(dialogue.wait(options)),
    expect: (options) => waiting(dialogue.expect(options as WaitOptions)),
    run: (command, options = {}) => traced("run", attributes)(dialogue.run(command, options)),
    confirm: (receipt) => Effect.sync(() => dialogue.positions.confirm(receipt)),
    forget: (name) => Effect.sync(() => dialogue.positions.forget(name)),
    activity: dialogue.activity,
    followState: dialogue.followState,
    hiddenInput: keyboard.hiddenInput.now,
    foreground: Effect.suspend(() =>
      Effect.map(
        program.process?.foreground ?? Effect.succeed(undefined),
        (job) => job && { pid: job.pid, name: job.name },
      ),
    ),
    background: Effect.suspend(() => program.process?.background ?? Effect.succeed(undefined)),
    commands: dialogue.commands,
    commandOutput: (command, options = {}) => dialogue.commandOutput(command, options),
    ports: portsOf(program),
    followShell: followShell(display, dialogue.shell),

    read: ({ cursor = 0, maxLength = Infinity } = {}) => Effect.sync(() => output.raw.read(cursor, maxLength)),
    cursor: Effect.sync(() => output.raw.end),
    stream: (options = {}) => outputStream(output, options),
    bytes: tapStream(() => {
      const tap = unclaimedTap ?? tapBytes(output)
      unclaimedTap = undefined
      return tap
    }),
    asciicast: tapStream(tapCast),
    waitRecording: Effect.suspend(() =>
      program.recording === undefined
        ? invalid("recordWaits", "must be given to the spawn, for its waits to be recorded")
        : Effect.succeed(program.recording.text),
    ),
    leaveQueriesToViewer: output.leaveQueriesToViewer,
    annotate: (text) =>
      life.run?.durable !== undefined && life.lost === undefined
        ? life.run.durable.annotate(wellFormed(text))
        : Effect.sync(() => output.annotate(text)),

    screen: Effect.map(display.liveScreen("Reading the screen"), (screen) => screen.view()),
    styledScreen: Effect.flatMap(display.liveScreen("Reading the screen"), styledInSlices),
    followScreen: followScreen(display),
    findOnScreen: (options) =>
      Effect.gen(function* () {
        const pattern = yield* patternToFind(options)
        const compiled = yield* services.search.compile(pattern, options.ignoreCase ?? false)
        return yield* findOnScreen((yield* display.liveScreen("Finding text")).styledView(), compiled)
      }),
    snapshot: (options = {}) => snapshots.take(options),
    lines: ({ command, ...options } = {}) =>
      Effect.flatMap(dialogue.linesToRead(command), ({ source, first }) => {
        const { offset = 0 } = options
        const isEarlier = (offset < 0 ? source.total + offset : offset) < first
        return services.paging.page(source, isEarlier ? { ...options, offset: first } : options)
      }),
    followLines: followLines(display),
    search: (options) =>
      Effect.gen(function* () {
        const { pattern, ignoreCase = false, from = 0, command } = options
        if (pattern === undefined) return yield* invalid("pattern", "is required")
        const compiled = yield* services.search.compile(pattern, ignoreCase)
        const { source, first } = yield* dialogue.linesToRead(command)
        return yield* services.search.search(source, compiled, { ...options, from: Math.max(from, first) })
      }),
    position: Effect.map(display.liveScreen("A position"), (screen) => screen.lines().cursor),

    resize: (size) => Effect.flatMap(checkSize(size, services.rules), (checked) => life.resize(checked)),
    setTitle: (title) => life.update({ title }),
    addTags: (added) => Effect.flatMap(checkTags({ ...life.identity.tags, ...added }), (tags) => life.update({ tags })),
    signal: (name) => {
      program.signalling(name)
      return program.process?.signal(name) ?? Effect.void
    },
    signalForeground: (name) => {
      const { process } = program
      program.signalling(name)
      if (process === undefined) return Effect.void
      const driver = services.driver.name
      const message = `The ${driver} driver cannot signal the foreground job. Type Ctrl+C, or signal the program.`
      return process.signalForeground?.(name) ?? new DriverError({ driver, reason: "Unsupported", message })
    },
    ...byRegistry,
    kill: traced("kill", attributes)(life.kill),
    disown: Effect.suspend(() => (life.isFinished && life.run !== undefined ? life.run.process.disown : Effect.void)),
  })
  asciicastTaps.set(session, tapCast)
  return session
}
