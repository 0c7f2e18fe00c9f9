export { NodePtyDriver } from "./NodePtyDriver.js"
