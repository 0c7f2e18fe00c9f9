// An entry point of its own: the helper runs at every spawn, and loading Effect would take most of its time.
export { runHelper } from "./runHelper.js"
