import type { TerminalMatchers } from "./matchers.js"

export type { Patience, ScreenOptions } from "./judges.js"
export type { ColourName, Look } from "./looks.js"
export { expectTerminal, matchers, type TerminalMatchers } from "./matchers.js"
export type { TestOptions } from "./terminals.js"
export { type TerminalsOptions, withTerminals } from "./withTerminals.js"

// Each runner's `expect` learns the matchers' types. A declaration file may name a module that is not installed, though
// this source may not. Playwright's `expect.extend` infers them.

declare global {
  namespace jest {
    interface Matchers<R> extends TerminalMatchers {}
  }
}

// @ts-expect-error: it comes with jest, for @jest/globals.
declare module "expect" {
  interface Matchers<R> extends TerminalMatchers {}
}

// @ts-expect-error: it comes with @types/bun.
declare module "bun:test" {
  interface Matchers extends TerminalMatchers {}
}

// Its type parameters differ between releases, and all have defaults, so none is named.
declare module "vitest" {
  interface Matchers extends TerminalMatchers {}
}
