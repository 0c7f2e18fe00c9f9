export { BunDriver } from "./BunDriver.js"
export { bunTerminals } from "./terminals.js"
