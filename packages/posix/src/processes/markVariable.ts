// Apart from mark.ts, since the short commands need these, and must not spend time on loading `node:crypto`.

/** The variable that every program inherits, by which one that has left its session and its parent is still found. */
export const markVariable = "PTYARD_MARK"

/** With this mark, a process that has left the terminal's session is no session's: the named terminals' daemon. */
export const markOfNobody = "-"

/** Whether a process's variables, each ended by NUL, have that mark. */
export const isNobodys = (environment: string | undefined): boolean =>
  `\0${environment}\0`.includes(`\0${markVariable}=${markOfNobody}\0`)
