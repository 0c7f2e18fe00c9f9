import * as Effect from "effect/Effect"
import type { Block } from "../lines/Block.js"
import { encodeUtf8Into } from "../runtime.js"

/** Blocks as UTF-8, one after another. */
export interface EncodedBlocks {
  readonly bytes: Uint8Array
  /** Each block's lines, and how many of the bytes are its own. */
  readonly parts: ReadonlyArray<Pick<Block, "offset" | "count"> & { readonly bytes: number }>
}

/** Fresh memory costs more than the encoding does, so one array of this size is kept from use to use. */
const spareBytes = 1_048_576
let spare: Uint8Array | undefined

/** The bytes are good only until `use` ends. */
export const withEncoded = <A>(
  blocks: ReadonlyArray<Block>,
  use: (encoded: EncodedBlocks) => Effect.Effect<A>,
): Effect.Effect<A> =>
  Effect.suspend(() => {
    const mostBytes = blocks.reduce((sum, { text }) => sum + 3 * text.length, 0)
    const room =
      spare !== undefined && spare.length >= mostBytes ? spare : new Uint8Array(Math.max(mostBytes, spareBytes))
    if (room === spare) spare = undefined
    let used = 0
    const parts = blocks.map(({ offset, count, text }) => {
      const bytes = encodeUtf8Into(text, room.subarray(used)).written
      used += bytes
      return { offset, count, bytes }
    })
    return Effect.tap(use({ bytes: room.subarray(0, used), parts }), () => {
      if (room.length === spareBytes) spare = room
    })
  })
