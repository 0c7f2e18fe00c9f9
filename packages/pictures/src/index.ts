export { Picture, type PictureFormat } from "./Picture.js"
