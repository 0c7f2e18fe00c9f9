export { ScriptDriver } from "./ScriptDriver.js"
