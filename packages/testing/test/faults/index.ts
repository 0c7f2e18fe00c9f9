import { claims } from "./claims.js"
import { ending } from "./ending.js"
import { input } from "./input.js"
import { launch } from "./launch.js"
import { output } from "./output.js"

/** By fault: the faulty driver, the case that must catch it, and what that must say. */
export const faults = { ...output, ...input, ...launch, ...ending, ...claims }
