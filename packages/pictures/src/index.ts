export { Film, type FilmOptions } from "./film/Film.js"
export { type Trace, type TraceStep, tracePage } from "./film/tracePage.js"
export { checkWritable, Picture, type PictureFormat } from "./Picture.js"
