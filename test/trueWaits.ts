import { open } from "ptyard"
import { expect, it } from "vitest"
import { nodePrograms } from "../bench/waits/nodePrograms.js"
import { play } from "../bench/waits/play.js"
import { programs } from "../bench/waits/programs.js"

/** The quick part of the "True waits" bench. `mayIdle` names the steps in which nothing shows that input is wanted. */
export const trueWaits = (mayIdle: RegExp | undefined) =>
  it.concurrent.for([...programs, ...nodePrograms].filter(({ isSlow }) => !isSlow))(
    "says `input` when $name has done its work, and not before",
    async (program, { onTestFinished }) => {
      const yard = await open()
      onTestFinished(() => yard.close())
      const played = await play(yard, program, "input")
      expect(
        played.filter(({ reason, isEarly, step }) =>
          reason === "input" ? isEarly : !(reason === "idle" && mayIdle?.test(step)),
        ),
      ).toEqual([])
    },
  )
