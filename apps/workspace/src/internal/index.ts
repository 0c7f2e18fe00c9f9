// For ptyard's own server and command line. Not a public interface: any release may change it.
export { readCommandsAsJson } from "../commands/commandsFile.js"
export { commandNameOf, followRenames } from "../commands/commandTags.js"
export { firstIssue } from "../firstIssue.js"
export { readJsonFile } from "../json/JsonFile.js"
export { writeAtomically } from "../json/writeAtomically.js"
export { chooseShell, dialectOf, hostPlatform } from "../terminals/Platform.js"
