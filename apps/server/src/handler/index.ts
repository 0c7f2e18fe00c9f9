export { createHandler, type Handler } from "./createHandler.js"
export type { HandlerOptions } from "./HandlerOptions.js"
