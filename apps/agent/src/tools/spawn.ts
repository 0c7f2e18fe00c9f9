import { isAbsolute } from "node:path"
import { checkWait, isFinished, limits, presets, type SessionInfo, type SpawnFailure } from "@ptyard/core"
import { replyLimits } from "@ptyard/core/internal"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { integer, optional, required } from "../arguments.js"
import { plainCommand } from "../plainCommand.js"
import { reminder } from "../reply/output.js"
import { fields, label } from "../reply/text.js"
import { defineTool, type ToolContext } from "../Tool.js"
import { ToolError, type ToolFailure } from "../ToolError.js"
import { planWait, waitArguments } from "./waitArguments.js"
import { waitReply } from "./waitReply.js"

const { size } = presets.agent

/** The library starts a relative path at the project, and the model means the chat's directory. */
const directoryOf = (workdir: string | undefined, { directory, project }: ToolContext): string | undefined => {
  if (project === undefined) return workdir || undefined
  if (!workdir) return directory
  return isAbsolute(workdir) ? workdir : `${directory}/${workdir}`
}

/** A model that is used to a shell tool puts a whole command line in `command`. */
const withArgsAdvice = (failure: SpawnFailure, command: string): ToolFailure =>
  failure._tag === "SpawnError" && failure.reason === "ProgramNotFound" && /\s/.test(command)
    ? new ToolError({
        message: `No program is named "${label(command)}"; put its arguments in args, or run it with bash -c.`,
      })
    : failure

const spawnedReply = (info: SessionInfo, notifyOnExit: boolean): string =>
  fields("pty_spawned", {
    ID: info.id,
    Title: label(info.title),
    Command: label(plainCommand(info.command, info.args)),
    Workdir: label(info.cwd, replyLimits.line),
    PID: info.pid ?? "unknown",
    Status: info.status,
    NotifyOnExit: notifyOnExit,
    TimeoutSeconds: info.timeoutSeconds ?? "none",
  })

const withReminder = (reply: string, { notices }: ToolContext): string => {
  const text =
    "Completion signal for this session is the future <pty_exited> message. Never poll with sleep and pty_read."
  return `${reply}\n${reminder(notices.wakeTheModel ? text : `${text} To wait for it, call pty_wait.`)}`
}

export const spawn = defineTool({
  name: "pty_spawn",
  title: "Start a program in a terminal",
  description:
    "Start a program in a terminal that stays open: a dev server, REPL, debugger, editor, shell or long build. " +
    'Set a condition to get its output in this call: until="input" for an interactive program, ' +
    'untilPort or untilPattern for a server, until="exit" for a build. Never sleep and poll.',
  access: "runs",
  input: Schema.Struct({
    command: required(
      Schema.String,
      'The program alone. No shell is involved: for pipes, use "bash" with args ["-c", …]',
    ),
    args: optional(Schema.Array(Schema.String), "Its arguments"),
    description: optional(Schema.String, "What it is for, in a few words"),
    workdir: optional(Schema.String, "Default: your working directory"),
    title: optional(Schema.String, "Shown in lists"),
    notifyOnExit: optional(Schema.Boolean, "Get a <pty_exited> message when it ends, and do other work meanwhile"),
    notifyOnPattern: optional(Schema.String, "Get <pty_matched> messages with new lines that match this regex"),
    timeoutSeconds: optional(integer(1, limits.timeoutSeconds), "Kill it after this long. Default: never"),
    name: optional(Schema.String, 'A short id of your choice, such as "dev": letters, digits and ._:-'),
    env: optional(Schema.Record({ key: Schema.String, value: Schema.String }), "Variables to add"),
    cols: optional(integer(1, limits.size), `Default ${size.cols}`),
    rows: optional(integer(1, limits.size), `Default ${size.rows}`),
    ...waitArguments,
  }),
  run: (args, context) =>
    Effect.gen(function* () {
      const plan = yield* planWait(args, "exit", context)
      const { cols, rows, notifyOnExit = false } = args
      const { ignoreCase } = plan.options
      const lines = args.notifyOnPattern ? { pattern: args.notifyOnPattern, ignoreCase } : undefined
      if (lines !== undefined)
        yield* Effect.mapError(
          checkWait(lines),
          ({ message }) => new ToolError({ message: `notifyOnPattern: ${message}` }),
        )
      const start = context.owner.spawn({
        command: args.command,
        args: args.args,
        description: args.description,
        title: args.title || undefined,
        timeoutSeconds: args.timeoutSeconds,
        name: args.name || undefined,
        replaceFinished: true,
        env: args.env,
        size: (cols ?? rows) === undefined ? undefined : { cols: cols ?? size.cols, rows: rows ?? size.rows },
        cwd: directoryOf(args.workdir, context),
        project: context.project ?? context.directory,
        permission: context.permission,
      })
      const session = yield* Effect.uninterruptibleMask((restore) =>
        Effect.tap(restore(start), (started) =>
          notifyOnExit || lines ? context.notices.watch(started, { exit: notifyOnExit, lines }) : Effect.void,
        ),
      ).pipe(Effect.mapError((failure) => withArgsAdvice(failure, args.command)))
      if (!plan.hasCondition) {
        const reply = spawnedReply(yield* session.info, notifyOnExit)
        return notifyOnExit ? withReminder(reply, context) : reply
      }
      const result = yield* context.waiting(session, session.wait(plan.options))
      const reply = yield* waitReply(session, result, plan, context)
      return notifyOnExit && !isFinished(result.info) ? withReminder(reply, context) : reply
    }),
})
