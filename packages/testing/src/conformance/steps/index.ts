export {
  mark,
  showArguments,
  showDescriptors,
  showDirectory,
  showEnvironment,
  showFile,
  showSize,
} from "./facts.js"
export * from "./family.js"
export * from "./io.js"
export * from "./life.js"
