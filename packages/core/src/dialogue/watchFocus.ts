import type { Input, Key } from "../input/Input.js"
import { limits } from "../limits.js"
import { focusGained } from "../screen/focus.js"
import type { Highlight } from "../screen/highlights.js"
import type { Screen } from "../screen/Screen.js"

const directionOf = (key: string | Key = ""): number =>
  typeof key !== "string"
    ? 0
    : Number(/^(?:arrow)?(?:down|right)$|^tab$/i.test(key)) - Number(/^(?:arrow)?(?:up|left)$|^shift\+tab$/i.test(key))

/** Notes the screen before some input, and gives a look, for afterwards, at what gained the focus by its style alone. */
export const watchFocus = (screen: Screen | undefined, input: Input): (() => Highlight | undefined) => {
  const entersText = input.secret !== undefined || /[\r\n]/.test(input.text ?? "")
  if (screen === undefined || entersText || screen.size.cols * screen.size.rows > limits.pictureCells)
    return () => undefined
  const { text } = screen.view()
  const before = screen.styledBy((rows, y) => rows.runsLater(y))
  return () =>
    screen.view().text === text
      ? focusGained(
          { ...before, rows: before.rows.map((runs) => runs()) },
          screen.styledView(),
          directionOf(input.keys?.at(-1)),
        )
      : undefined
}
