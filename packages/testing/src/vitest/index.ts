import { expect } from "vitest"
import { matchers } from "../matchers/index.js"

export type { ColourName, Look, Patience, ScreenOptions, TerminalMatchers, TestOptions } from "../matchers/index.js"
export { describeConformance } from "./describeConformance.js"
export { type TerminalFixtures, test, testWith } from "./fixture.js"
export { expect }

expect.extend(matchers)
