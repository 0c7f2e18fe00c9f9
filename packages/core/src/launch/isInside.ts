/** Whether one canonical path is, or lies below, another. By segments: `/srv/app-old` is not inside `/srv/app`. */
export const isInside = (directory: string, parent: string): boolean =>
  directory === parent ||
  (directory.startsWith(parent) &&
    (/[/\\]$/.test(parent) || directory[parent.length] === (parent.startsWith("/") ? "/" : "\\")))
