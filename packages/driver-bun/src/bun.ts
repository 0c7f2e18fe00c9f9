// The little of Bun that the driver uses, declared here so that Bun's global types stay out of every other package.

export interface BunTerminal {
  readonly closed: boolean
  /** `c_lflag` of its termios. */
  readonly localFlags: number
  resize(cols: number, rows: number): void
  close(): void
}

export interface BunSubprocess {
  readonly pid: number
  readonly terminal: BunTerminal
  /** The exit code, or 128 + n for signal n. */
  readonly exited: Promise<number>
  readonly signalCode: string | number | null
}

export interface BunSpawnOptions {
  readonly argv0: string
  readonly cwd: string
  readonly env: Readonly<Record<string, string>>
  /** Given inline: a separate `Bun.Terminal` does not become the program's controlling terminal. */
  readonly terminal: {
    readonly cols: number
    readonly rows: number
    data(terminal: BunTerminal, bytes: Uint8Array): void
  }
}

export interface BunRuntime {
  readonly Terminal: unknown
  spawn(command: ReadonlyArray<string>, options: BunSpawnOptions): BunSubprocess
}

export const bunRuntime = (): BunRuntime | undefined => (globalThis as { Bun?: BunRuntime }).Bun
