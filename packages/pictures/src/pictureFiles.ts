// What ships has these files inside this module, so that a PNG can be drawn in any bundle: see scripts/packPictureFiles.ts.
import { readFileSync } from "node:fs"
import { createRequire } from "node:module"

/** The last is for the characters that the monospace faces lack. */
const faces = ["SansMono", "SansMono-Bold", "SansMono-Oblique", "SansMono-BoldOblique", "Sans"]

const readInstalled = (file: string): Uint8Array => readFileSync(createRequire(import.meta.url).resolve(file))

/** The rasteriser's WebAssembly, and the fonts. */
export const readPictureFiles = (): { readonly wasm: Uint8Array; readonly fonts: Array<Uint8Array> } => ({
  wasm: readInstalled("@resvg/resvg-wasm/index_bg.wasm"),
  fonts: faces.map((face) => readInstalled(`dejavu-fonts-ttf/ttf/DejaVu${face}.ttf`)),
})
