// Writes the shipped form of packages/pictures/src/pictureFiles.ts. A bundler follows no path to a font or to
// WebAssembly, but it does take a module. Compressed, that is also a sixth of the two packages that it comes from.
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { brotliCompressSync, constants } from "node:zlib"
import { readPictureFiles } from "../packages/pictures/src/pictureFiles.js"
import { root } from "./workspace.js"

const name = "pictureFiles.js"

/** For esbuild's `external`. Our bundles import the module from beside them, so that they can share one copy. */
export const pictureFiles = `*/${name}`

/** The best quality, 11, saves a tenth more and takes twenty times as long. */
const params = { [constants.BROTLI_PARAM_QUALITY]: 6 }

const packed = (bytes: Uint8Array): string => `unpack("${brotliCompressSync(bytes, { params }).toString("base64")}")`

let files: string | undefined

const notice =
  (): string => `/*! This module holds the WebAssembly of @resvg/resvg-wasm, unchanged. Its licence is MPL-2.0, and its source is at
https://github.com/yisibl/resvg-js. It also holds five of the DejaVu fonts, unchanged:

${readFileSync(join(root, "node_modules/dejavu-fonts-ttf/LICENSE"), "utf8")}*/`

export const packPictureFiles = (folder: string, format: "esm" | "cjs"): void => {
  if (files === undefined) {
    const { wasm, fonts } = readPictureFiles()
    files = `{ wasm: ${packed(wasm)}, fonts: [${fonts.map(packed).join(", ")}] }`
  }
  const lines = [
    notice(),
    // In a user's bundle that is a module, `require` throws. Node has had the other way since 20.16.
    format === "esm"
      ? 'import * as zlib from "node:zlib"'
      : 'const zlib = process.getBuiltinModule?.("node:zlib") ?? require("node:zlib")',
    'const unpack = (text) => zlib.brotliDecompressSync(Buffer.from(text, "base64"))',
    `${format === "esm" ? "export const " : "exports."}readPictureFiles = () => (${files})`,
  ]
  writeFileSync(join(folder, name), `${lines.join("\n")}\n`)
}
