// For `ptyard/node-pty`. Not a public interface: any release may change it.
export { bunTerminals } from "../terminals.js"
