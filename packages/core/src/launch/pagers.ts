/** The variables that turn pagers off. Windows has no `cat`, but git takes that name to mean no pager. */
export const withoutPagers = (isWindows: boolean): Readonly<Record<string, string>> => ({
  ...(!isWindows && { PAGER: "cat" }),
  GIT_PAGER: "cat",
})
