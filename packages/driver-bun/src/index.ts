export { BunDriver } from "./BunDriver.js"
