export { type McpOptions, serveMcp } from "./serveMcp.js"
