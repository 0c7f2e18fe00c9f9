export { checkWait } from "./dialogue/checkWait.js"
export { ExpectError } from "./dialogue/expect.js"
export type { RunOptions, RunResult } from "./dialogue/run.js"
export type { ScreenCondition, WaitFailure, WaitOptions, WaitResult } from "./dialogue/WaitOptions.js"
export { type Backend, Drivers } from "./driver/Drivers.js"
export { Durability, type DurableOutput, type DurableProcess, type DurableRecord } from "./driver/Durability.js"
export { Machine } from "./driver/Machine.js"
export {
  type Capabilities,
  type ForegroundProgram,
  PtyDriver,
  type PtyProcess,
  type Reach,
  type Reader,
  type Size,
  type SpawnSpec,
  type Surroundings,
  type TerminalModes,
} from "./driver/PtyDriver.js"
export { type ExitStatus, killedBy, type Signal, shellStatus, signalNumbers } from "./driver/signals.js"
export * from "./errors.js"
export { isFinished, type SessionEvent, SessionInfo } from "./info/SessionInfo.js"
export { Escapes } from "./input/Escapes.js"
export type { Input, Key, TypeFailure } from "./input/Input.js"
export { type KeyboardModes, Keys } from "./input/Keys.js"
export type { Cell, MouseAction, MouseButtons, Place } from "./input/MouseAction.js"
export { EnvironmentHook, type PendingSession } from "./launch/EnvironmentHook.js"
export { isInside } from "./launch/isInside.js"
export { type AskPermission, Permission, type PermissionRequest } from "./launch/Permission.js"
export { presets, type Rules } from "./launch/presets.js"
export type { RestartOptions, SpawnFailure, SpawnOptions } from "./launch/SpawnOptions.js"
export { limits } from "./limits.js"
export type { Block } from "./lines/Block.js"
export { History, type LineStore, type StoreOptions } from "./lines/History.js"
export type { Line, Page, PageOptions, Position } from "./lines/Line.js"
export type { LineSource } from "./lines/LineSource.js"
export { Paging } from "./lines/Paging.js"
export { Buffers, type CursorBuffer } from "./output/Buffers.js"
export type { Output, ReadOptions, StreamOptions } from "./output/Output.js"
export { Utf8Decoder } from "./output/Utf8Decoder.js"
export { Capacity, type Occupancy } from "./registry/Capacity.js"
export type { Owner } from "./registry/Owner.js"
export { Ownership } from "./registry/Ownership.js"
export { Sessions } from "./registry/Sessions.js"
export { SpawnObserver } from "./registry/SpawnObserver.js"
export { spawnScoped } from "./registry/spawnScoped.js"
export type { FindOptions, ScreenMatch } from "./screen/find.js"
export { cellPixels, type ScreenModes, type ScreenView } from "./screen/ScreenView.js"
export type { Snapshot, SnapshotOptions } from "./screen/Snapshot.js"
export type { Colour, HexColour, Style, StyledRun, StyledScreen, Theme } from "./screen/StyledScreen.js"
export { cellsOf, widths } from "./screen/widths.js"
export type { Pattern } from "./search/Pattern.js"
export { Search } from "./search/Search.js"
export type { Match, SearchOptions, SearchResult } from "./search/SearchOptions.js"
export type { Session } from "./session/Session.js"
export { waitForFirst } from "./session/waitForFirst.js"
export type { ShellState } from "./shell/followShell.js"
export { shellQuote } from "./shell/quote.js"
export { version } from "./version.js"
