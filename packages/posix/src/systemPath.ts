/** The host's `PATH`, after the places where the base system's tools are. */
export const systemPath = (): string => `/usr/bin:/bin:${process.env.PATH ?? ""}`
