export { NodePtyDriver } from "./NodePtyDriver.js"
export { loadFailure, nodePtyTerminals, originalIn, unfitRuntime, usesKoffi } from "./terminals.js"
