export * as arbitraries from "./arbitraries.js"
export { FakeDriver, type FakeDriverOptions } from "./fake/FakeDriver.js"
export type { FakeMachine, FakeMachineOptions } from "./fake/FakeMachine.js"
export type { FakeProcess, FakeProgram } from "./fake/FakeProcess.js"
