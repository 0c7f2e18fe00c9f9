import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import { resources } from "../driver/ProcessSettings.js"
import type { Size } from "../driver/PtyDriver.js"
import type { InvalidArgumentError } from "../errors.js"
import { limits } from "../limits.js"
import { encodeUtf8 } from "../runtime.js"
import {
  checkOptions,
  checkValue,
  expecting,
  type Fields,
  flag,
  invalid,
  oneOf,
  optionsObject,
  satisfying,
  text,
  wholeNumber,
} from "../validate.js"
import type { AskPermission } from "./Permission.js"
import type { Rules } from "./presets.js"
import type { RestartOptions, SpawnOptions } from "./SpawnOptions.js"

const argumentRule = `a string of at most ${limits.argumentBytes} bytes, with no NUL character`

const argument = expecting(
  argumentRule,
  Schema.String.pipe(Schema.filter((word) => !word.includes("\0") && encodeUtf8(word).length <= limits.argumentBytes)),
)

const path = expecting(
  `a string of 1 to ${limits.label} characters, with no NUL character`,
  Schema.String.pipe(Schema.filter((word) => word !== "" && word.length <= limits.label && !word.includes("\0"))),
)

const variablesOf = <Value>(value: Schema.Schema<Value>) =>
  Schema.Record({ key: Schema.String, value }).pipe(
    Schema.filter(
      (env) =>
        Object.keys(env).every((name) => /^[^=\0]+$/.test(name)) ||
        "must not have a name that is empty or holds = or NUL",
    ),
  )

const variables = variablesOf(argument)

export const size = Schema.Struct({ cols: wholeNumber(1, limits.size), rows: wholeNumber(1, limits.size) })

const colour = expecting("a colour such as #1f2530", Schema.String.pipe(Schema.pattern(/^#[0-9a-f]{6}$/i)))

const environment = oneOf("inherit", "minimal", "fixed")
const screen = oneOf("live", "off")
const reach = oneOf("session", "tree")

export const tags = expecting(
  `an object of at most ${limits.tags} strings, each of at most ${limits.label} characters`,
  Schema.Record({ key: Schema.String, value: text(limits.label) }).pipe(
    Schema.filter(
      (tags) => Object.keys(tags).length <= limits.tags && Object.keys(tags).every((key) => key.length <= limits.label),
    ),
  ),
)

const amount = expecting("a whole number from 0, or null for no limit", Schema.NullOr(wholeNumber(0)))

const resourceLimit = Schema.Struct({ soft: amount, hard: amount }).pipe(
  Schema.filter(({ soft, hard }) => (soft ?? Infinity) <= (hard ?? Infinity) || "must not have soft above hard"),
)

const processSettings = optionsObject({
  umask: wholeNumber(0, 0o777),
  niceness: wholeNumber(-20, 20),
  limits: optionsObject(Object.fromEntries(resources.map((name) => [name, resourceLimit]))),
})

const programOptions = {
  command: path,
  args: Schema.Array(argument),
  cwd: path,
  project: path,
  env: variablesOf(expecting(argumentRule, Schema.UndefinedOr(argument))),
  term: path,
  baseEnvironment: variables,
  process: processSettings,
  title: text(limits.label),
  description: text(limits.label),
  tags,
  timeoutSeconds: expecting(
    `a number from 1 to ${limits.timeoutSeconds}`,
    Schema.Number.pipe(Schema.between(1, limits.timeoutSeconds)),
  ),
  banner: text(limits.line),
  shellIntegration: flag,
  permission: expecting(
    "a function",
    satisfying((ask): ask is AskPermission => typeof ask === "function"),
  ),
}

export const restartOptions: Fields<RestartOptions> = { ...programOptions, callerEnvironment: variables }

export const spawnOptions: Fields<SpawnOptions> = {
  ...programOptions,
  name: expecting(
    `1 to ${limits.name} of the characters A-Z a-z 0-9 . _ : -`,
    Schema.String.pipe(Schema.maxLength(limits.name), Schema.pattern(/^[A-Za-z0-9._:-]+$/)),
  ),
  replaceFinished: flag,
  driver: text(limits.label),
  size,
  screen,
  environment,
  reach,
  answerQueries: flag,
  colours: Schema.Struct({ foreground: colour, background: colour }),
  keepTabs: flag,
  recordWaits: flag,
  tap: flag,
}

export const checkSpawn = checkOptions(spawnOptions)

export const checkTags = checkValue("tags", tags)

export const checkVariables = checkValue("env", variables)

/** The kernel has one limit for a program's arguments and variables together. */
export const checkSpawnBytes = (args: ReadonlyArray<string>, env: object): Either.Either<void, InvalidArgumentError> =>
  encodeUtf8([...args, ...Object.entries(env).flat()].join("\0")).length <= limits.spawnBytes
    ? Either.void
    : Either.left(
        invalid("args", `and env must together be at most ${limits.spawnBytes} bytes. Pass the rest in a file`),
      )

const checkAnySize = checkValue("size", size)

export const checkSize = (given: Size, { minSize }: Rules): Either.Either<Size, InvalidArgumentError> =>
  Either.flatMap(checkAnySize(given), ({ cols, rows }) =>
    Math.min(cols, rows) >= minSize
      ? Either.right({ cols, rows })
      : Either.left(invalid("size", `must be at least ${minSize}×${minSize}`)),
  )

export const checkRules = checkOptions<Partial<Rules>>({
  maxSessions: wholeNumber(1),
  maxSessionsPerOwner: wholeNumber(1),
  finished: expecting(
    '"keep", "remove" or { keepLast: count, forSeconds?: seconds, inAll?: count }',
    Schema.Union(
      Schema.Literal("keep", "remove"),
      Schema.Struct({
        keepLast: wholeNumber(0),
        forSeconds: Schema.optional(wholeNumber(1, limits.timeoutSeconds)),
        inAll: Schema.optional(wholeNumber(0)),
      }),
    ),
  ),
  // A whole buffer must fit in one string.
  maxOutput: wholeNumber(2, 268_435_456),
  maxWrite: wholeNumber(1),
  maxBacklog: wholeNumber(1),
  idDigits: wholeNumber(8, limits.name - "pty_".length),
  size,
  minSize: wholeNumber(1, limits.size),
  outsideProject: oneOf("allow", "ask", "refuse"),
  term: path,
  environment,
  screen,
  reach,
  graceMs: wholeNumber(0, 600_000),
  shellIntegration: flag,
  keepTabs: flag,
})
