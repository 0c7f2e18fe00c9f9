export { NodePtyDriver } from "./NodePtyDriver.js"
export { loadFailure, nodePtyTerminals } from "./terminals.js"
