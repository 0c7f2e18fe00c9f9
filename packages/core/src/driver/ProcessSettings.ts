/** Each resource whose limit a spawn can set, by its name in `prlimit`, with its heading in `/proc/PID/limits`. */
const headings = {
  as: "address space",
  core: "core file size",
  cpu: "cpu time",
  data: "data size",
  fsize: "file size",
  memlock: "locked memory",
  nofile: "open files",
  nproc: "processes",
  stack: "stack size",
} as const

export type Resource = keyof typeof headings

export const resources = Object.keys(headings) as ReadonlyArray<Resource>

/** In bytes, seconds or items. Null is no limit. */
export interface ResourceLimit {
  readonly soft: number | null
  readonly hard: number | null
}

export type ResourceLimits = { readonly [Name in Resource]?: ResourceLimit | undefined }

/** What a program would otherwise inherit from the host's process. Windows has none of these. */
export interface ProcessSettings {
  readonly umask?: number | undefined
  readonly niceness?: number | undefined
  /** They need util-linux's `prlimit`. */
  readonly limits?: ResourceLimits | undefined
}

/** The limits in the text of Linux's `/proc/PID/limits`. */
export const resourceLimitsIn = (text: string): ResourceLimits => {
  const amount = (word: string | undefined): number | null => (Number.isSafeInteger(Number(word)) ? Number(word) : null)
  return Object.fromEntries(
    resources.flatMap((name) => {
      const row = new RegExp(`^Max ${headings[name]} +(\\w+) +(\\w+)`, "m").exec(text)
      return row === null ? [] : [[name, { soft: amount(row[1]), hard: amount(row[2]) }]]
    }),
  )
}
