export { NodePtyDriver } from "./NodePtyDriver.js"
export { loadFailure, nodePtyTerminals, originalIn, usesKoffi } from "./terminals.js"
