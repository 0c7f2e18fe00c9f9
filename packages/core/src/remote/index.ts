// How a session's calls cross to another process. For ptyard's own server and clients: any release may change it.

export { racesElsewhere } from "../session/waitForFirst.js"
export { type ErrorFields, errorFrom, fieldsOf } from "./errors.js"
export { fromJson, toJson } from "./json.js"
export { argumentsOf, bodyOf, type Member, type MemberName, sessionMembers } from "./members.js"
export { type Answer, answeredBy, askingHere } from "./permission.js"
