/** Each resource whose limit a spawn can set, by its name in `prlimit`. */
export const resources = ["as", "core", "cpu", "data", "fsize", "memlock", "nofile", "nproc", "stack"] as const

export type Resource = (typeof resources)[number]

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
