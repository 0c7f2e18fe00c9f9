import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import { getNodeValue } from "jsonc-parser"
import { type JsonFileError, openJsonFile } from "./JsonFile.js"
import { commentsOf, replaceWithin, takeApart } from "./members.js"

/** Which elements of a list go, and which are put at its end. */
export interface ListEdit<Element> {
  readonly removes?: (element: Element) => boolean
  readonly adds?: ReadonlyArray<Element>
}

/** The text of a file that holds a list, or of a new one, after an edit. Its comments and layout stay. */
export const editJsonList = <Element>(
  path: string,
  { removes, adds = [] }: ListEdit<Element>,
): Effect.Effect<string, JsonFileError, FileSystem> =>
  Effect.map(openJsonFile(path), ({ text, root }) => {
    if (root === undefined) return `${JSON.stringify(adds, null, 2)}\n`
    const { members, add, print } = takeApart(text, root)
    const kept = members.flatMap((member) => (removes?.(getNodeValue(member.node)) ? commentsOf(member) : [member]))
    const list = print([...kept, ...adds.map((element) => add(JSON.stringify(element)))])
    return replaceWithin(text, { offset: 0, length: text.length }, root, list)
  })
