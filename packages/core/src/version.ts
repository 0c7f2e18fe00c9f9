/** The release of ptyard. All its packages have the same. */
export const version: string = "0.1.0"
