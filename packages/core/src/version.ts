/** The release of ptyard. All its packages have the same. */
export const version: string = "0.3.0"
