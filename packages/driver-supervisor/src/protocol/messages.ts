// The payloads that are JSON: START, REQUEST and REPLY.
import { limits, type Signal, signalNumbers } from "@ptyard/core"
import { faultOf } from "@ptyard/core/internal"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { NonNegativeInt as Count, Literal, optional, Struct } from "effect/Schema"
import { ProtocolError } from "./ProtocolError.js"

const matching = (pattern: RegExp, rule: string) =>
  Schema.String.pipe(Schema.pattern(pattern, { message: () => `must be ${rule}` }))

const Text = matching(/^[^\0]*$/, "free of NUL")
const Cells = Schema.Int.pipe(Schema.between(1, limits.size))
const Milliseconds = Schema.Number.pipe(Schema.between(0, limits.timeoutSeconds * 1_000))
const Token = Schema.String.pipe(Schema.maxLength(80))
const Variables = Schema.Record({ key: Schema.String, value: Text }).pipe(
  Schema.filter(
    (env) => Object.keys(env).every((name) => /^[^=\0]+$/.test(name)) || "a name is empty, or has = or NUL",
  ),
)
const Nothing = Schema.Null

/** The name under which a host keeps its durable programs. */
export const HostName = matching(/^[\w.:-]{1,80}$/, "1–80 of A-Za-z0-9._:-")

export const Start = Struct({
  command: matching(/^[^\0]+$/, "a path or a name, free of NUL"),
  args: Schema.Array(Text),
  cwd: matching(/^\/[^\0]*$/, "an absolute path"),
  env: optional(Variables),
  cols: optional(Cells),
  rows: optional(Cells),
  runtimeSeconds: optional(Schema.Number.pipe(Schema.between(0, limits.timeoutSeconds))),
  /** `device:inode` of the directory that `cwd` must still be. */
  cwdIdentity: optional(Token),
  reach: optional(Literal("session", "tree")),
  graceMs: optional(Milliseconds),
  durable: optional(
    Struct({ host: HostName, claim: Token, label: Schema.String, cursor: Count, holdMs: Milliseconds }),
  ),
})
export type Start = typeof Start.Type

/** The id of the REPLY that answers START. */
export const startId = 0

export const Started = Struct({ key: Schema.String, pid: Schema.NullOr(Count) })

const operation = <const Fields extends Schema.Struct.Fields, Result>(
  params: Fields,
  result: Schema.Schema<Result>,
) => ({
  params: Struct(params),
  result,
})

const flag = Schema.Boolean

const signalling = operation(
  { name: Literal(...(Object.keys(signalNumbers) as Array<Signal>)), once: optional(Token) },
  Nothing,
)

const table = {
  hello: operation(
    { silenceMs: optional(Milliseconds) },
    Struct({
      durable: flag,
      platform: optional(Schema.String),
      capabilities: Struct({
        resize: flag,
        pause: flag,
        signal: flag,
        exactSignals: flag,
        inspect: flag,
        environment: flag,
        reach: flag,
      }),
    }),
  ),
  resolveDirectory: operation({ path: Text, base: optional(Text) }, Schema.String),
  resolveExecutable: operation({ command: Text, cwd: Text, path: optional(Text) }, Schema.String),
  defaultShell: operation({}, Schema.String),
  environment: operation({}, Schema.Record({ key: Schema.String, value: Schema.String })),
  stage: operation({ files: Schema.Record({ key: Schema.String, value: Schema.String }) }, Schema.String),
  list: operation({ host: HostName }, Schema.Array(Struct({ key: Schema.String, cursor: Count }))),
  label: operation({ host: HostName, key: Token }, Schema.NullOr(Schema.String)),
  attach: operation(
    { host: HostName, key: Token, claim: Token, holdMs: Milliseconds, offset: optional(Count) },
    Struct({ pid: Schema.NullOr(Count), inputReceived: Count, inputTaken: Count }),
  ),
  resize: operation({ cols: Cells, rows: Cells }, Nothing),
  signal: signalling,
  signalForeground: signalling,
  foreground: operation({}, Schema.NullOr(Struct({ pid: Count, name: Schema.String, controlsJobs: optional(flag) }))),
  listeners: operation(
    { port: optional(Count) },
    Schema.Array(Struct({ port: Count, id: Schema.String, owner: Literal("own", "newer", "older") })),
  ),
  reader: operation(
    {},
    Schema.Union(
      Struct({ state: Literal("unknown") }),
      Struct({ state: Literal("busy"), stopped: optional(Literal("program", "job")) }),
      Struct({
        state: Literal("reading"),
        thread: Count,
        sleeps: Count,
        timeoutMs: optional(Schema.Number),
        surroundings: optional(
          Struct({
            process: Count,
            isAlone: flag,
            isRunning: flag,
            isReaderRunning: optional(flag),
            hasTimer: flag,
            hearsOthers: flag,
            watchesFiles: optional(flag),
            newestChild: optional(Schema.Number),
          }),
        ),
      }),
    ),
  ),
  modes: operation({}, Schema.NullOr(Struct({ echo: flag, lineMode: flag }))),
  terminate: operation({}, Nothing),
  hasSurvivors: operation({}, flag),
  disown: operation({}, Nothing),
  relabel: operation({ label: Schema.String }, Nothing),
  annotate: operation({ text: Schema.String, once: optional(Token) }, Nothing),
  detach: operation({}, Nothing),
  forget: operation({}, Nothing),
}

export type Operation = keyof typeof table
export type Params<Op extends Operation> = (typeof table)[Op]["params"]["Type"]
export type Result<Op extends Operation> = (typeof table)[Op]["result"]["Type"]

/** What each request takes and gives. */
export const operations = table as unknown as {
  readonly [Op in Operation]: { readonly params: Schema.Schema<Params<Op>>; readonly result: Schema.Schema<Result<Op>> }
}

export const isOperation = (name: string): name is Operation => Object.hasOwn(table, name)

export const Request = Struct({ id: Count, op: Schema.String, params: optional(Schema.Unknown) })

export const WireFailure = Schema.Union(
  Struct({
    _tag: Literal("SpawnError"),
    reason: Literal(
      "ProgramNotFound",
      "NotExecutable",
      "DirectoryNotFound",
      "DirectoryNotUsable",
      "DirectoryChanged",
      "OutOfResources",
      "TooLarge",
      "EnvironmentHook",
      "Failed",
    ),
    message: Schema.String,
  }),
  Struct({ _tag: Literal("TerminateError"), survivors: Schema.Array(Count), message: Schema.String }),
  Struct({
    _tag: Literal("DriverError"),
    reason: Literal("Unavailable", "Unsupported", "Disconnected", "Failed"),
    message: Schema.String,
  }),
)

export const Reply = Struct({ id: Count, result: optional(Schema.Unknown), error: optional(WireFailure) })

export const encodeJson = (value: unknown): Buffer => Buffer.from(JSON.stringify(value))

/** Checks a value. The error names `what` and the field at fault. */
export const validate = <A, I>(
  what: string,
  schema: Schema.Schema<A, I>,
  value: unknown,
): Either.Either<A, ProtocolError> =>
  Either.mapLeft(Schema.decodeUnknownEither(schema)(value), (error) => {
    const { path, problem } = faultOf(error)
    return new ProtocolError({ message: `Invalid ${what}: ${`${path.join(".") || "it"} ${problem}`.slice(0, 200)}.` })
  })

export const decodeJson = <A, I>(
  what: string,
  schema: Schema.Schema<A, I>,
  payload: Buffer,
): Either.Either<A, ProtocolError> =>
  Either.try({
    try: (): unknown => JSON.parse(payload.toString()),
    catch: () => new ProtocolError({ message: `${what} must be JSON.` }),
  }).pipe(Either.flatMap((value) => validate(what, schema, value)))
