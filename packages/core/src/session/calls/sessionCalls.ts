import * as Schema from "effect/Schema"
import {
  Number as Count,
  Boolean as Flag,
  Void as Nothing,
  Null,
  Struct,
  String as Text,
  UndefinedOr,
} from "effect/Schema"
import { CommandOutput, commandOutputOptions, whichCommand } from "../../dialogue/commands/commandOutput.js"
import { RunResult, runOptions } from "../../dialogue/commands/run.js"
import { ExpectError } from "../../dialogue/expect.js"
import { SessionState } from "../../dialogue/SessionState.js"
import { waitOptions } from "../../dialogue/WaitOptions.js"
import { WaitResult } from "../../dialogue/WaitResult.js"
import { signals } from "../../driver/signals.js"
import {
  CapacityError,
  DriverError,
  InvalidArgumentError,
  NameTakenError,
  OwnerClosedError,
  PatternError,
  PermissionError,
  ScreenOffError,
  SessionNotFoundError,
  SpawnError,
  TerminateError,
  WriteError,
} from "../../errors.js"
import { SessionInfo } from "../../info/SessionInfo.js"
import { checkInput, inputParts, shellCommand } from "../../input/Input.js"
import { restartOptions, size, tags } from "../../launch/checks.js"
import { limits } from "../../limits.js"
import { Line, Page, Position, pageOptions } from "../../lines/Line.js"
import { Output, readOptions, streamOptions } from "../../output/Output.js"
import { findOptions, ScreenMatch } from "../../screen/find.js"
import { ScreenView } from "../../screen/ScreenView.js"
import { Snapshot, snapshotOptions } from "../../screen/Snapshot.js"
import { StyledScreen } from "../../screen/StyledScreen.js"
import { SearchResult, searchOptions } from "../../search/SearchOptions.js"
import { Command } from "../../shell/Command.js"
import {
  checkValue,
  expecting,
  oneOf,
  optionsObject,
  satisfying,
  taggedJson,
  text,
  wholeNumber,
} from "../../validate.js"
import type { Session } from "../Session.js"
import type { Argument, Call, CallFor } from "./Call.js"

const argument = <A, const Name extends string>(
  name: Name,
  schema: Schema.Schema<A>,
  calledInErrors: string = name,
): Argument<A, Name> => ({ name, schema, check: checkValue(calledInErrors, schema) })

const bytes = satisfying((given): given is Uint8Array => given instanceof Uint8Array, taggedJson("bytes"))
const input = {
  name: "input",
  schema: optionsObject(inputParts).annotations({ identifier: "Input" }),
  check: checkInput,
} as const
const signal = argument("name", expecting("the name of a signal, such as SIGINT", oneOf(...signals)), "signal")

const timedOut = Schema.optional(Flag)
const ExitStatus = Schema.Union(
  Struct({ exitCode: Count, signal: Null, timedOut }),
  Struct({ exitCode: Null, signal: Schema.Literal(...signals), timedOut }),
)

const checking = { InvalidArgumentError }
const looking = { ...checking, ScreenOffError }
const matching = { ...looking, PatternError }
const waiting = { ...matching, DriverError }
const typing = { ...matching, WriteError }
const driving = { ...checking, DriverError }

/** The errors of a spawn. */
export const spawning = { ...driving, PermissionError, CapacityError, NameTakenError, OwnerClosedError, SpawnError }

/**
 * Every call of a session. The checks of its arguments, its route, its entry in OpenAPI, and its method in the remote
 * handle and in the Promise API all come from its row.
 */
export const sessionCalls = {
  info: { summary: "Describe the session", gives: SessionInfo },
  exit: { summary: "Wait for the program's exit status", gives: ExitStatus, fails: { DriverError } },

  write: {
    summary: "Send a string or bytes exactly as given",
    argument: argument("data", expecting("a string or a Uint8Array", Schema.Union(Text, bytes))),
    gives: Nothing,
    fails: { ...checking, WriteError },
    types: true,
  },
  type: { summary: "Type as a person would", argument: input, gives: Count, fails: typing, types: true },
  send: {
    summary: "Type, then wait",
    argument: input,
    options: waitOptions,
    gives: WaitResult,
    fails: { ...typing, ...waiting },
    types: true,
  },
  endInput: { summary: "End the program's input", gives: Nothing, fails: { WriteError }, types: true },
  wait: {
    summary: "Wait for a pattern, input, silence or exit",
    options: waitOptions,
    gives: WaitResult,
    fails: waiting,
  },
  expect: {
    summary: "Wait, and fail if the wait ends for another reason",
    options: waitOptions,
    takesPattern: true,
    gives: WaitResult,
    fails: { ...waiting, ExpectError },
  },
  run: {
    summary: "Run a command at a shell's prompt",
    argument: argument("command", shellCommand),
    options: runOptions,
    gives: RunResult,
    fails: { ...typing, ...waiting },
    types: true,
  },
  confirm: {
    summary: "Use up the output that a provisional wait gave",
    argument: argument("receipt", wholeNumber(1)),
    gives: Nothing,
    fails: checking,
  },
  forget: {
    summary: "Free a read position",
    argument: argument("as", waitOptions.as),
    gives: Nothing,
    fails: checking,
  },
  activity: {
    summary: "Tell whether the program is working or wants input",
    gives: Schema.Literal("working", "waiting", "stopped", "unknown"),
  },
  followState: { summary: "Follow whether the program works, asks or has failed", gives: SessionState, kind: "stream" },
  hiddenInput: { summary: "Tell whether the terminal hides what is typed", gives: Flag },
  foreground: {
    summary: "Name the program that has the foreground",
    gives: UndefinedOr(Struct({ pid: Count, name: Text })),
  },
  background: {
    summary: "List the processes of background and stopped jobs",
    gives: UndefinedOr(Schema.Array(Struct({ pid: Count, name: Text }))),
  },
  commands: { summary: "List the shell commands that have run", gives: Schema.Array(Command) },
  commandOutput: {
    summary: "Give what one shell command printed",
    argument: argument("command", whichCommand),
    options: commandOutputOptions,
    gives: CommandOutput,
    fails: looking,
  },
  ports: {
    summary: "List the TCP ports that the program listens on",
    gives: Schema.Array(Count),
    fails: { DriverError },
  },
  followShell: {
    summary: "Follow the shell's state",
    gives: Struct({ atPrompt: Flag, commands: Count, exitCode: UndefinedOr(Count) }),
    kind: "stream",
  },

  read: { summary: "Read raw output from a cursor", options: readOptions, gives: Output, fails: checking },
  cursor: { summary: "Give the cursor at the end of the raw output", gives: Count },
  stream: {
    summary: "Follow raw output from a cursor",
    options: streamOptions,
    gives: Output,
    fails: checking,
    kind: "stream",
  },
  bytes: { summary: "Follow the exact bytes", gives: bytes, kind: "stream" },
  asciicast: { summary: "Follow the session as asciicast lines", gives: Text, kind: "stream" },
  waitRecording: { summary: "Give the recording of its waits", gives: Text, fails: checking },
  leaveQueriesToViewer: {
    summary: "Have the screen answer no query while this request lasts",
    gives: Count,
    kind: "hold",
  },
  annotate: {
    summary: "Add text of your own to the output",
    argument: argument("text", text(limits.line)),
    gives: Nothing,
    fails: driving,
  },

  screen: { summary: "Give what the terminal shows", gives: ScreenView, fails: { ScreenOffError } },
  styledScreen: { summary: "Give the screen with its styles", gives: StyledScreen, fails: { ScreenOffError } },
  followScreen: {
    summary: "Follow the screen with its styles",
    gives: StyledScreen,
    fails: { ScreenOffError },
    kind: "stream",
  },
  findOnScreen: {
    summary: "Find text on the screen",
    options: findOptions,
    gives: Schema.Array(ScreenMatch),
    fails: matching,
  },
  snapshot: {
    summary: "Give sequences that redraw the terminal",
    options: snapshotOptions,
    gives: Snapshot,
    fails: checking,
  },
  lines: { summary: "Read a page of lines", options: pageOptions, gives: Page, fails: looking },
  followLines: {
    summary: "Follow the lines, from the first that is kept",
    gives: Line,
    fails: { ScreenOffError },
    kind: "stream",
  },
  search: { summary: "Find lines", options: searchOptions, gives: SearchResult, fails: matching },
  position: {
    summary: "Give the place where the next output will be drawn",
    gives: Position,
    fails: { ScreenOffError },
  },

  resize: { summary: "Resize the terminal", argument: argument("size", size), gives: Nothing, fails: driving },
  setTitle: {
    summary: "Change the title",
    argument: argument("title", text(limits.label)),
    gives: Nothing,
    fails: checking,
  },
  addTags: { summary: "Add to the tags", argument: argument("tags", tags), gives: Nothing, fails: checking },
  signal: { summary: "Signal the program", argument: signal, gives: Nothing, fails: driving },
  signalForeground: { summary: "Signal the foreground job alone", argument: signal, gives: Nothing, fails: driving },
  restart: {
    summary: "Replace the program",
    options: restartOptions,
    gives: Nothing,
    fails: { ...spawning, SessionNotFoundError, TerminateError },
  },
  kill: { summary: "End the program and all that it started", gives: Nothing, fails: { TerminateError } },
  remove: { summary: "End the program, and forget the session", gives: Nothing, fails: { TerminateError } },
  disown: { summary: "Let what outlived the program stay", gives: Nothing },
} as const satisfies { readonly [Name in CallName]: CallFor<Session[Name]> }

export type CallName = Exclude<keyof Session, "id">

/** An object with a member for each call: how a door is made from the table. */
export const forEachCall = <A>(make: (call: Call, name: CallName) => A): Record<CallName, A> =>
  Object.fromEntries(
    Object.entries(sessionCalls).map(([name, call]) => [name, make(call, name as CallName)]),
  ) as Record<CallName, A>
