import { signalNumbers } from "@ptyard/core"

/** The `session` of a hidden process. With `ps`, also of a job that lost its terminal before it was first seen. */
export const unknownSession = 0

/** The `started` of a process that has been hidden ever since it was first found. */
export const unknownStart = -1

/** In `ignored`, the bit of SIGTTOU, which a shell with job control ignores. */
export const jobControlBit: number = 1 << (signalNumbers.SIGTTOU - 1)

/** Drops a directory or a login shell's dash. A title such as `npm exec @scope/tool` has neither, and stays whole. */
export const programName = (command: string): string => command.replace(/^-?([^\s/]*\/(.*\/)?)?/, "")

/** A process at one instant. */
export interface ProcessStat {
  readonly pid: number
  readonly name: string
  /** `R` running, `S` asleep, `D` in the kernel, `T` stopped, `?` hidden. */
  readonly state: string
  readonly parent: number
  readonly group: number
  /** The pid of the process that leads, or led, its session. */
  readonly session: number
  /** 0 if it has no controlling terminal. On Linux, the terminal's device number. */
  readonly terminal: number
  /** The foreground group of that terminal. -1 if it has none, and 0 if the system does not say, as gVisor does not. */
  readonly foreground: number
  /** 1 where the system does not say. */
  readonly threads: number
  /** When it began, in the system's own unit. A pid is reused; a pid with its start time is not. */
  readonly started: number
  /** Bit n - 1 is set when signal n is ignored. Where the system does not say, only SIGTTOU's, for a shell. */
  readonly ignored: number
  /** It is known to be in the middle of `exec`: it has the new program's memory, and none of its code yet. */
  readonly isLoading?: boolean
}

/** All that is known of a process that is alive, and that the system will not describe. */
export const hiddenStat = (pid: number, started: number): ProcessStat => ({
  pid,
  name: "",
  state: "?",
  parent: 0,
  group: 0,
  session: unknownSession,
  terminal: 0,
  foreground: 0,
  threads: 1,
  started,
  ignored: 0,
})

export const isHidden = ({ state }: Pick<ProcessStat, "state">): boolean => state === "?"

/** The pids that were in use at one moment. */
export interface Listing {
  readonly pids: ReadonlySet<number>
  /** Whether this pid may have gone to a new process since the listing before. True when in doubt. */
  mayBeNew(pid: number): boolean
  /** The listing as of now. A system that knows that no process was born since this one gives undefined. */
  next(): Listing | undefined
}

/**
 * How one system describes its processes: all that finding and ending a program's tree needs from it.
 * A table that cannot answer throws.
 */
export interface ProcessTable {
  list(): Listing
  /** Those of `pids` that are alive. They are asked for together, since an answer may cost a run of `ps`. */
  read(pids: Iterable<number>): Array<ProcessStat>
  /** For a system that hides some processes from `read`: which of `suspects`, and of the children of `seen`, it does. */
  findHidden?(suspects: ReadonlyArray<number>, seen: ReadonlyArray<ProcessStat>): Array<number>
  /** Its `argv[0]`, which it may have rewritten as a title. Undefined if the system won't tell. */
  command(pid: number): string | undefined
  /** The variables that it started with, each ended by NUL. Empty during `exec`; undefined if the system won't tell. */
  environment(pid: number): string | undefined
}
