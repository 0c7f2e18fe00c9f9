export { NodePtyDriver } from "./NodePtyDriver.js"
export { loadFailure, nodePtyTerminals, originalIn } from "./terminals.js"
