export { Durability, type DurableOutput, type DurableProcess, type DurableRecord } from "./driver/Durability.js"
export { Machine } from "./driver/Machine.js"
export {
  type Capabilities,
  PtyDriver,
  type PtyProcess,
  type Reach,
  type Reader,
  type Size,
  type SpawnSpec,
  type TerminalModes,
} from "./driver/PtyDriver.js"
export { type ExitStatus, killedBy, type Signal, shellStatus, signalNumbers } from "./driver/signals.js"
export * from "./errors.js"
export type { Input, Key } from "./input/Input.js"
export { limits } from "./limits.js"
export type { Line, Page, PageOptions, Position } from "./lines/Line.js"
export type { Output, ReadOptions, StreamOptions } from "./output/Output.js"
export { Utf8Decoder } from "./output/Utf8Decoder.js"
export type { ScreenModes, ScreenView } from "./screen/ScreenView.js"
export type { Match, SearchOptions, SearchResult } from "./search/SearchOptions.js"
export { EnvironmentHook, type PendingSession } from "./session/EnvironmentHook.js"
export type { Owner } from "./session/Owner.js"
export { type AskPermission, Permission, type PermissionRequest } from "./session/Permission.js"
export { presets, type Rules } from "./session/presets.js"
export type { Session, TypeFailure, WaitFailure } from "./session/Session.js"
export { isFinished, type SessionEvent, SessionInfo } from "./session/SessionInfo.js"
export type { RestartOptions, SpawnFailure, SpawnOptions } from "./session/SpawnOptions.js"
export { shellQuote } from "./shell/quote.js"
export type { WaitOptions, WaitResult } from "./wait/WaitOptions.js"
