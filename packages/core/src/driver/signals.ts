/** Signals and their numbers on Linux. */
export const signalNumbers = {
  SIGHUP: 1,
  SIGINT: 2,
  SIGQUIT: 3,
  SIGILL: 4,
  SIGTRAP: 5,
  SIGABRT: 6,
  SIGBUS: 7,
  SIGFPE: 8,
  SIGKILL: 9,
  SIGUSR1: 10,
  SIGSEGV: 11,
  SIGUSR2: 12,
  SIGPIPE: 13,
  SIGALRM: 14,
  SIGTERM: 15,
  SIGSTKFLT: 16,
  SIGCHLD: 17,
  SIGCONT: 18,
  SIGSTOP: 19,
  SIGTSTP: 20,
  SIGTTIN: 21,
  SIGTTOU: 22,
  SIGURG: 23,
  SIGXCPU: 24,
  SIGXFSZ: 25,
  SIGVTALRM: 26,
  SIGPROF: 27,
  SIGWINCH: 28,
  SIGIO: 29,
  SIGPWR: 30,
  SIGSYS: 31,
} as const

/** A signal's name, such as `SIGINT`. */
export type Signal = keyof typeof signalNumbers

export const signals = Object.keys(signalNumbers) as ReadonlyArray<Signal>

/** How a program ended: with a code or by a signal, never both. */
export type ExitStatus = (
  | { readonly exitCode: number; readonly signal: null }
  | { readonly exitCode: null; readonly signal: Signal }
) & {
  /** Set if the program was ended at its time limit. */
  readonly timedOut?: boolean | undefined
}

/** The status of death by Linux signal `number`. A signal with no name becomes exit code 128 + n. */
export const killedBy = (number: number): ExitStatus => {
  const signal = signals.find((name) => signalNumbers[name] === number)
  return signal === undefined ? { exitCode: 128 + number, signal: null } : { exitCode: null, signal }
}

/** The status as a shell reports it: the exit code, or 128 + n for signal n. */
export const shellStatus = (status: ExitStatus): number =>
  status.signal === null ? status.exitCode : 128 + signalNumbers[status.signal]
