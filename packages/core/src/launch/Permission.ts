import * as Context from "effect/Context"
import * as Effect from "effect/Effect"

/** What a spawn asks before it takes a slot: a directory outside the project, if any, and then the command. */
export type PermissionRequest =
  | {
      readonly kind: "external_directory"
      readonly owner: string
      readonly directory: string
      readonly driver?: string | undefined
    }
  | {
      readonly kind: "shell"
      readonly owner: string
      /** The caller's variables, the command and its arguments, each single-quoted, as a shell would take them. */
      readonly commandLine: string
      readonly command: string
      readonly args: ReadonlyArray<string>
      readonly env: Readonly<Record<string, string>>
      readonly cwd: string
      /** Set if it is no spawn, but a command to be entered in this session's shell. `commandLine` is then its own text. */
      readonly session?: string | undefined
      /** Where it would run, if the spawn named a driver. */
      readonly driver?: string | undefined
    }

/** True allows. A failure refuses too, and becomes the `cause` of the `PermissionError`. */
export type AskPermission = (request: PermissionRequest) => Effect.Effect<boolean, unknown>

/** Decides whether a spawn may go ahead. The default allows every command, and no directory that it is asked about. */
export class Permission extends Context.Tag("ptyard/Permission")<Permission, { readonly ask: AskPermission }>() {
  static readonly default = Permission.of({
    ask: (request) => Effect.succeed(request.kind === "shell"),
  })
}
