import { expect } from "vitest"
import { matchers, type TerminalMatchers } from "./matchers.js"

export { describeConformance } from "./describeConformance.js"
export { type TerminalFixtures, type TestOptions, test, testWith } from "./fixture.js"
export type { ColourName, Look } from "./looks.js"
export type { Patience, ScreenOptions, TerminalMatchers } from "./matchers.js"
export { expect }

expect.extend(matchers)

declare module "vitest" {
  interface Assertion<T> extends TerminalMatchers {}
}
