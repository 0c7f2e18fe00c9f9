// For ptyard's own packages. Not a public interface: any release may change it.
export { programsAreSimulated } from "../eventLoop.js"
export { faultOf, invalidIn } from "../schemaIssue.js"
export { Turns } from "../Turns.js"
