import { CommandPermission, type PermissionRequest, type SessionInfo, Sessions } from "@ptyard/core"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Runtime from "effect/Runtime"
import type * as Scope from "effect/Scope"
import { LatestWaits } from "./LatestWaits.js"
import { toolLimits } from "./limits.js"
import { Notices, type Notify } from "./Notices.js"
import { roomWithin } from "./reply/Room.js"
import { label } from "./reply/text.js"
import type { ToolContext, ToolImage } from "./Tool.js"
import { explain, ToolError } from "./ToolError.js"
import { findTool, tools } from "./tools/index.js"

/** Who makes a call, and how to reach them. */
export interface Caller {
  /** A chat or a connection. It sees only the sessions that it started. */
  readonly owner: string
  /** Where programs start, and where a relative `workdir` does. */
  readonly directory: string
  /** A directory outside this one needs permission. By default `directory`, which must otherwise be absolute. */
  readonly project?: string | undefined
  /** Asked before a spawn. False gives an error reply; what it throws, `call` throws. Either way nothing starts. */
  readonly permission: (request: PermissionRequest) => boolean | Promise<boolean>
  /** Delivers the notices of a session that this call starts. Without it, each goes with a later reply. */
  readonly notify?: Notify | undefined
  /** Cancels the call, which then rejects. A program that has started keeps running. */
  readonly signal?: AbortSignal | undefined
  /** The most bytes of a reply with its notices, from 12,000 to 50,000. The default, 39,000, fits the known hosts. */
  readonly maxReplyLength?: number | undefined
  /** For a host that gives up on long calls: a wait ends after this long, and tells the model to call again. */
  readonly maxWaitMs?: number | undefined
  /** For a host that drops a call without `signal`: a new wait on a session replaces an older one, and shows its output. */
  readonly dropsCalls?: boolean | undefined
  /** For a host that can show the model a reply's `image`. Without it, `view: "image"` gives only the screen's text. */
  readonly takesImages?: boolean | undefined
}

/** What to show the model. */
export interface ToolReply {
  readonly text: string
  readonly isError: boolean
  /** The screen, for `view: "image"` in a host that `takesImages`. */
  readonly image?: ToolImage | undefined
  /** Notices that travel with this reply. Show each after `text`, even after an error: none comes twice. */
  readonly notices: ReadonlyArray<string>
}

/** How the tools fit a host. */
export interface ToolboxOptions {
  /** For a host that may not show the model what `notify` delivers: each notice also goes with the next reply. */
  readonly attachNotices?: boolean | undefined
  /** A sentence for the model, added to a reply at a password prompt. */
  readonly passwordHint?: string | undefined
  /** For a host that cuts long replies: a read or a wait shows at most this many lines, and how to get the rest. */
  readonly maxReadLines?: number | undefined
}

/** The six tools at work. Only Promises and plain data pass through it, so the host needs no Effect. */
export interface Toolbox {
  /** Runs one of `tools` on arguments as the model sent them. A mistake of the model's is a reply, not a rejection. */
  call(name: string, args: unknown, caller: Caller): Promise<ToolReply>
  /** Ends and removes an owner's sessions, with no notice. Call it when a chat is deleted. */
  closeOwner(owner: string): Promise<void>
}

/** What `Caller.permission` threw, on its way through the library. */
class Thrown {
  constructor(readonly value: unknown) {}
}

/** A command for a shell's prompt is put as a spawn of `sh -c` would be, so a host's rules for spawns hold for it. */
const requestToEnter = (command: string, { id, cwd, driver }: SessionInfo, owner: string): PermissionRequest => ({
  kind: "shell",
  owner,
  session: id,
  commandLine: command,
  command: "sh",
  args: ["-c", command],
  env: {},
  cwd,
  ...(driver !== undefined && { driver }),
})

const unknownTool = (name: string): ToolError =>
  new ToolError({ message: `Unknown tool ${label(name)}; there are ${tools.map((tool) => tool.name).join(", ")}.` })

/** The tools on the registry in the context, which should have `presets.agent`. Notices stop with the scope. */
export const makeToolbox = (options: ToolboxOptions = {}): Effect.Effect<Toolbox, never, Sessions | Scope.Scope> =>
  Effect.gen(function* () {
    const sessions = yield* Sessions
    const runtime = yield* Effect.runtime()
    const noticesByOwner = new Map<string, Notices>()
    const latestWaits = new LatestWaits()
    yield* Effect.addFinalizer(() => Effect.forEach(noticesByOwner.values(), (notices) => notices.close))

    const run = async <A>(effect: Effect.Effect<A, unknown>, signal?: AbortSignal): Promise<A> => {
      signal?.throwIfAborted()
      const exit = await Runtime.runPromiseExit(runtime)(effect, { signal })
      if (Exit.isSuccess(exit)) return exit.value
      signal?.throwIfAborted()
      throw Cause.squash(exit.cause)
    }

    const call = (name: string, args: unknown, caller: Caller): Effect.Effect<ToolReply, unknown> =>
      Effect.gen(function* () {
        const notices = noticesByOwner.get(caller.owner) ?? new Notices()
        noticesByOwner.set(caller.owner, notices)
        const wakeTheModel = caller.notify !== undefined && !options.attachNotices
        const { reply, shortestReply, longestReply } = toolLimits
        const replyLength = Math.max(shortestReply, Math.min(caller.maxReplyLength ?? reply, longestReply))
        let image: ToolImage | undefined
        const context: ToolContext = {
          owner: yield* sessions.forOwner(caller.owner),
          directory: caller.directory,
          project: caller.project,
          permission: (request) =>
            Effect.tryPromise({ try: async () => caller.permission(request), catch: (value) => new Thrown(value) }),
          notices: {
            wakeTheModel,
            watch: (session, wanted) => notices.watch(session, wanted, caller.notify, !wakeTheModel),
            isWatched: (session) => notices.isWatched(session),
            settle: notices.settle,
          },
          passwordHint: options.passwordHint,
          room: roomWithin(replyLength, options.maxReadLines),
          showImage: caller.takesImages ? (shown) => (image = shown) : undefined,
          maxWaitMs: caller.maxWaitMs ?? toolLimits.waitMs,
          waiting: (session, wait, types) =>
            caller.dropsCalls ? latestWaits.run(session, wait, types !== undefined) : wait,
        }
        const running = Effect.provideService(
          findTool(name)?.run(args, context) ?? unknownTool(name),
          CommandPermission,
          {
            ask: (command, session) => context.permission(requestToEnter(command, session, caller.owner)),
          },
        )
        const { text, isError } = yield* Effect.matchEffect(running, {
          onSuccess: (text) => Effect.succeed({ text, isError: false }),
          onFailure: (failure) =>
            failure.cause instanceof Thrown
              ? Effect.fail(failure.cause.value)
              : Effect.succeed({ text: label(explain(failure), toolLimits.error), isError: true }),
        })
        yield* notices.settle
        return { text, isError, ...(image && { image }), notices: notices.take(replyLength - Buffer.byteLength(text)) }
      })

    const closeOwner = (owner: string): Effect.Effect<void, unknown> =>
      Effect.gen(function* () {
        const notices = noticesByOwner.get(owner)
        noticesByOwner.delete(owner)
        if (notices !== undefined) yield* notices.close
        yield* (yield* sessions.forOwner(owner)).close
      })

    return {
      call: (name, args, caller) => run(call(name, args, caller), caller.signal),
      closeOwner: (owner) => run(closeOwner(owner)),
    }
  })
