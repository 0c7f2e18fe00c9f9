import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { followLines } from "../lines/LineFollower.js"
import { tapAsciicast } from "../output/asciicast.js"
import { outputStream, type Tap, tapBytes, tapStream } from "../output/streams.js"
import { wellFormed } from "../utf16.js"
import { Waits } from "../wait/Waits.js"
import * as checks from "./checks.js"
import type { Lifecycle } from "./Lifecycle.js"
import type { Services } from "./Services.js"
import type { Session } from "./Session.js"

/** The handle that users hold: each method checks its arguments, and then the part whose job it is acts. */
export const makeSession = (
  services: Services,
  life: Lifecycle,
  byRegistry: Pick<Session, "restart" | "remove">,
  earlyTap: Tap<Uint8Array> | undefined,
): Session => {
  const { terminal, wire } = life
  const waits = new Waits(services, terminal, wire, life)
  const { keyboard } = waits
  let unclaimedTap = earlyTap
  return {
    id: life.id,
    info: Effect.sync(() => life.info),
    exit: life.exit,

    write: (data) => keyboard.write(data),
    type: (input) => keyboard.type(input),
    send: (input, options = {}) => waits.send(input, options),
    endInput: keyboard.endInput,
    wait: (options = {}) => waits.wait(options),
    hiddenInput: keyboard.hiddenInput.now,

    read: (options = {}) =>
      Effect.map(checks.checkRead(options), ({ cursor = 0, maxLength = Infinity }) =>
        terminal.raw.read(cursor, maxLength),
      ),
    cursor: Effect.sync(() => terminal.raw.end),
    stream: (options = {}) =>
      Stream.unwrap(Effect.map(checks.checkStream(options), () => outputStream(terminal, options))),
    bytes: tapStream(() => {
      const tap = unclaimedTap ?? tapBytes(terminal)
      unclaimedTap = undefined
      return tap
    }),
    asciicast: tapStream(() => tapAsciicast(terminal, life.info.title, services.clock)),
    annotate: (text) =>
      Effect.flatMap(checks.checkAnnotation(text), () =>
        life.run?.durable !== undefined && life.lost === undefined
          ? life.run.durable.annotate(wellFormed(text))
          : Effect.sync(() => terminal.annotate(text)),
      ),

    screen: Effect.map(terminal.liveScreen("Reading the screen"), (screen) => screen.view()),
    lines: (options = {}) =>
      Effect.andThen(checks.checkPage(options), terminal.liveScreen("Reading lines")).pipe(
        Effect.flatMap((screen) => services.paging.page(screen.source(), options)),
      ),
    followLines: followLines(terminal),
    search: (options) =>
      Effect.gen(function* () {
        const { pattern, ignoreCase = false } = yield* checks.checkSearch(options)
        const compiled = yield* services.search.compile(pattern, ignoreCase)
        const screen = yield* terminal.liveScreen("Searching")
        return yield* services.search.search(screen.source(), compiled, options)
      }),
    position: Effect.map(terminal.liveScreen("A position"), (screen) => screen.lines().cursor),

    resize: (size) => Effect.flatMap(checks.checkSize(size, services.rules), (checked) => life.resize(checked)),
    setTitle: (title) => Effect.flatMap(checks.checkTitle(title), () => life.update({ title })),
    signal: (name) => Effect.flatMap(checks.checkSignal(name), () => wire.process?.signal(name) ?? Effect.void),
    ...byRegistry,
    kill: life.kill,
    disown: Effect.suspend(() => (life.isFinished && life.run !== undefined ? life.run.process.disown : Effect.void)),
  }
}
