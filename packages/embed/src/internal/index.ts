// For ptyard's own command line. Not a public interface: any release may change it.
export { daemonOwner } from "../connect/connect.js"
