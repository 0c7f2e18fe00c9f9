import type { KeyPress } from "./KeyPress.js"
import { kittyKey } from "./kittyKeys.js"
import { xtermKey } from "./xtermKeys.js"

/** The modes that decide what a key sends. */
export interface KeyEncoding {
  readonly applicationCursorKeys: boolean
  /** The flags of kitty's keyboard protocol. */
  readonly kittyKeys: number
  /** xterm's level, from 0 to 2. kitty's flags come before it. */
  readonly modifyOtherKeys: number
}

/** What a key sends. The web terminal uses this too, so nothing here may load Effect. */
export const encodePress = (press: KeyPress, modes: KeyEncoding): string => {
  const { applicationCursorKeys, kittyKeys, modifyOtherKeys } = modes
  return kittyKeys === 0
    ? xtermKey(press, applicationCursorKeys, modifyOtherKeys)
    : kittyKey(press, kittyKeys, xtermKey(press, applicationCursorKeys, 0))
}
