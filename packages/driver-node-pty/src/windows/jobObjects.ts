// Job Objects, from kernel32 through koffi. The offsets are those of 64-bit Windows, the only kind that node-pty has.
import type { Job } from "@ptyard/posix"

/** The little of koffi that is used. */
export interface Koffi {
  load(library: string | null): { func(declaration: string): (...args: Array<unknown>) => number }
}

/** What only the system can do for a terminal on Windows. */
export interface JobObjects {
  /** Puts a process, and all that it starts from now on, in a new job. Undefined if the process has gone. */
  enclose(pid: number): Job | undefined
  /** The pids of the console hosts that this process has started. */
  consoleHosts(): Array<number>
}

/** JOBOBJECT_EXTENDED_LIMIT_INFORMATION. No process may break away, or every child of a Node would. */
const limits = { kind: 9, bytes: 144, flagsAt: 16, killOnClose: 0x2000 }
/** JOBOBJECT_BASIC_PROCESS_ID_LIST. It only tells whether some are left, and which, so a part will do. */
const idList = { kind: 3, countAt: 4, idsAt: 8, most: 1_024 }
/** PROCESSENTRY32W. */
const entry = { snapshotKind: 2, bytes: 568, pidAt: 8, parentAt: 32, nameAt: 44 }
/** PROCESS_SET_QUOTA and PROCESS_TERMINATE. */
const assignRights = 0x101
const killedCode = 1

export const jobObjects = (koffi: Koffi): JobObjects => {
  const kernel32 = koffi.load("kernel32.dll")
  const createJob = kernel32.func("intptr_t CreateJobObjectW(void *, void *)")
  const configure = kernel32.func("int SetInformationJobObject(intptr_t, int, void *, uint32_t)")
  const query = kernel32.func("int QueryInformationJobObject(intptr_t, int, void *, uint32_t, void *)")
  const assign = kernel32.func("int AssignProcessToJobObject(intptr_t, intptr_t)")
  const terminate = kernel32.func("int TerminateJobObject(intptr_t, uint32_t)")
  const openProcess = kernel32.func("intptr_t OpenProcess(uint32_t, int, uint32_t)")
  const snapshot = kernel32.func("intptr_t CreateToolhelp32Snapshot(uint32_t, uint32_t)")
  const first = kernel32.func("int Process32FirstW(intptr_t, void *)")
  const next = kernel32.func("int Process32NextW(intptr_t, void *)")
  const close = kernel32.func("int CloseHandle(intptr_t)")

  const setLimits = (job: number, flags: number): number => {
    const information = Buffer.alloc(limits.bytes)
    information.writeUInt32LE(flags, limits.flagsAt)
    return configure(job, limits.kind, information, information.length)
  }

  const jobOf = (job: number): Job => ({
    pids: () => {
      const list = Buffer.alloc(idList.idsAt + 8 * idList.most)
      query(job, idList.kind, list, list.length, null)
      const length = list.readUInt32LE(idList.countAt)
      return Array.from({ length }, (_, index) => list.readUInt32LE(idList.idsAt + 8 * index))
    },
    kill: () => void terminate(job, killedCode),
    release: () => {
      setLimits(job, 0)
      close(job)
    },
  })

  return {
    enclose: (pid) => {
      const [job, member] = [createJob(null, null), openProcess(assignRights, 0, pid)]
      const isEnclosed = setLimits(job, limits.killOnClose) !== 0 && assign(job, member) !== 0
      close(member)
      if (isEnclosed) return jobOf(job)
      close(job)
      return undefined
    },
    consoleHosts: () => {
      const [processes, one, found] = [snapshot(entry.snapshotKind, 0), Buffer.alloc(entry.bytes), [] as number[]]
      one.writeUInt32LE(entry.bytes)
      for (let more = first(processes, one); more !== 0; more = next(processes, one))
        if (
          one.readUInt32LE(entry.parentAt) === process.pid &&
          /^conhost\.exe\0/i.test(one.toString("utf16le", entry.nameAt))
        )
          found.push(one.readUInt32LE(entry.pidAt))
      close(processes)
      return found
    },
  }
}
