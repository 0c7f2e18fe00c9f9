// jsonc-parser's own `modify` drops the comments beside a member that it removes, and cannot move one.
import type { Node } from "jsonc-parser"

/** An element of an array or a property of an object, with the comments above it and on the rest of its line. */
export interface Member {
  readonly before: string
  /** Empty for comments that are kept without their member. */
  readonly body: string
  readonly after: string
}

/** An array or an object, taken apart so that its members can be changed, moved and removed. */
export interface Container {
  readonly members: ReadonlyArray<Member & { readonly node: Node }>
  /** A new member, laid out as its neighbours are. */
  add(body: string): Member
  /** The container's text with these members. */
  print(members: ReadonlyArray<Member>): string
}

// Between members there are only blanks, commas and comments.
const comment = /\/\/[^\r\n]*|\/\*[\s\S]*?\*\//
const gapToken = new RegExp(`${comment.source}|\\r\\n|[\\s\\S]`, "g")

/** Splits a gap after its first line, and leaves out its comma. */
const splitGap = (gap: string): { restOfLine: string; below: string; comma: boolean } => {
  const all = gap.match(gapToken) ?? []
  const tokens = all.filter((token) => token !== ",")
  const end = tokens.findIndex((token) => /^[\r\n]/.test(token)) + 1
  return {
    restOfLine: tokens.slice(0, end).join(""),
    below: tokens.slice(end).join(""),
    comma: all.length > tokens.length,
  }
}

export const lineEndOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? "\n"

const indentAt = (text: string, offset: number): string => {
  const lineStart = Math.max(text.lastIndexOf("\n", offset), text.lastIndexOf("\r", offset)) + 1
  return /^[ \t]*/.exec(text.slice(lineStart, offset))?.[0] ?? ""
}

export const textOf = (text: string, node: Node): string => text.slice(node.offset, node.offset + node.length)

/** The text of `outer`, with that of `inner` replaced. */
export const replaceWithin = (text: string, outer: Pick<Node, "offset" | "length">, inner: Node, by: string): string =>
  text.slice(outer.offset, inner.offset) + by + text.slice(inner.offset + inner.length, outer.offset + outer.length)

/** What stays of a removed member: its comments, which may be about more than itself. */
export const commentsOf = ({ before, after }: Member): ReadonlyArray<Member> => {
  if (comment.test(after)) return [{ before, body: "", after: after.trimStart() }]
  return comment.test(before) ? [{ before: before.trimEnd(), body: "", after }] : []
}

export const takeApart = (text: string, container: Node): Container => {
  const nodes = container.children ?? []
  const close = container.offset + container.length - 1
  const gapFrom = (start: number, next: Node | undefined) => splitGap(text.slice(start, next?.offset ?? close))
  const opening = gapFrom(container.offset + 1, nodes[0])
  let gap = opening
  const members = nodes.map((node, index) => {
    const before = gap.below
    gap = gapFrom(node.offset + node.length, nodes[index + 1])
    return { node, before, body: textOf(text, node), after: gap.restOfLine }
  })

  const lineEnd = lineEndOf(text)
  const outerIndent = indentAt(text, container.offset)
  const indent = nodes[0] === undefined ? `${outerIndent}  ` : indentAt(text, nodes[0].offset)
  const inline = opening.restOfLine === ""
  return {
    members,
    add: (body) =>
      inline && nodes.length > 0 ? { before: " ", body, after: "" } : { before: indent, body, after: lineEnd },
    print: (next) => {
      const last = next.findLastIndex(({ body }) => body !== "")
      const printed = next.map(({ before, body, after }, index) => {
        // A `//` comment left without its member must still end its line.
        if (body === "") return before + (after || lineEnd)
        return before + body + (index < last || gap.comma ? "," : "") + after
      })
      const unfolds = inline && nodes.length === 0 && next.length > 0
      const [head, tail] = unfolds ? [gap.below.trimEnd() + lineEnd, outerIndent] : [opening.restOfLine, gap.below]
      return text.charAt(container.offset) + head + printed.join("") + tail + text.charAt(close)
    },
  }
}

/** An object's value for a key. Of two with the same key, the last counts, as in `JSON.parse`. */
export const valueAt = (object: Node, key: string): Node | undefined =>
  object.children?.findLast((property) => property.children?.[0]?.value === key)?.children?.[1]

/** An object's text with these keys set to this JSON text, or removed for `undefined`. All else stays as it is. */
export const withProperties = (
  text: string,
  object: Node,
  changes: ReadonlyMap<string, string | undefined>,
): string => {
  const container = takeApart(text, object)
  const kept = container.members.flatMap((member) => {
    const [key, value] = member.node.children ?? []
    if (value === undefined || !changes.has(key?.value)) return [member]
    const json = changes.get(key?.value)
    return json === undefined
      ? commentsOf(member)
      : [{ ...member, body: replaceWithin(text, member.node, value, json) }]
  })
  const added = [...changes].flatMap(([key, json]) =>
    json === undefined || valueAt(object, key) ? [] : [container.add(`${JSON.stringify(key)}: ${json}`)],
  )
  return container.print([...kept, ...added])
}
