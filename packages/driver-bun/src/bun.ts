// The little of Bun that the driver uses, declared here so that Bun's global types stay out of every other package.

export interface BunReader {
  read(): Promise<{ readonly value?: Uint8Array | undefined }>
  cancel(): Promise<void>
}

export interface BunSubprocess {
  readonly pid: number
  readonly terminal: { close(): void }
  /** The exit code, or 128 + n for signal n. */
  readonly exited: Promise<number>
  readonly signalCode: string | number | null
}

export interface BunSpawnOptions {
  readonly argv0: string
  readonly cwd: string
  readonly env: Readonly<Record<string, string>>
  readonly uid?: number
  readonly gid?: number
  /** Given inline: a separate `Bun.Terminal` does not become the program's controlling terminal. */
  readonly terminal: {
    readonly cols: number
    readonly rows: number
    data(terminal: unknown, bytes: Uint8Array): void
  }
}

export interface BunRuntime {
  readonly Terminal: unknown
  /** The stream reads from a copy of the descriptor. */
  file(fd: number): { stream(): { getReader(): BunReader } }
  spawn(command: ReadonlyArray<string>, options: BunSpawnOptions): BunSubprocess
}

export const bunRuntime = (): BunRuntime | undefined => (globalThis as { Bun?: BunRuntime }).Bun
