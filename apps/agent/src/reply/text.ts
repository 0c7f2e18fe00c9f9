import { clip } from "@ptyard/core/internal"
import { toolLimits } from "../limits.js"

/** Characters that take no room, which a reader passes over. */
const unseen = String.raw`\p{Cc}\p{Cf}\p{M}\p{Default_Ignorable_Code_Point}`
const ourTags = ["pty_", "system_reminder", "system-reminder"].map((name) => [...name].join(`[${unseen}]*`))
const tagStart = new RegExp(String.raw`<(?=[\s/${unseen}]*(?:${ourTags.join("|")}))`, "giu")

/** Keeps outside text from opening or closing one of our tags, however it is spaced, cased or broken up. */
export const defuse = (text: string): string => text.replace(tagStart, "&lt;")

/** For lines that are shown with nothing between them, where a tag could start on one and go on in the next. */
export const defuseLines = (lines: ReadonlyArray<string>): ReadonlyArray<string> =>
  lines.length === 0 ? lines : defuse(lines.join("\n")).split("\n")

/** Outside text as the value of a `Name: value` line. */
export const label = (text: string, length: number = toolLimits.label): string =>
  defuse(clip(text, length).replace(/[\p{Cc}\u2028\u2029]+/gu, " "))

/** A block of `Name: value` lines. */
export const fields = (tag: string, values: Readonly<Record<string, string | number | boolean>>): string =>
  [`<${tag}>`, ...Object.entries(values).map(([name, value]) => `${name}: ${value}`), `</${tag}>`].join("\n")
