export type { Failure } from "./fromPromises.js"
export type { Owner } from "./Owner.js"
export { type AskPermission, type RestartOptions, type Session, type SpawnOptions, waitForFirst } from "./Session.js"
export { connect, Yard, type YardOptions } from "./Yard.js"
