import { fileURLToPath } from "node:url"
import type { BuildOptions } from "esbuild"

/** How the command, and the benchmark's workers, are bundled from the packages' sources. */
export const bundling = {
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  logLevel: "warning",
  tsconfig: fileURLToPath(new URL("../tsconfig.json", import.meta.url)),
  external: ["node-pty", "bun:*", "bufferutil", "utf-8-validate"],
  // Its main file is UMD, with requires that a bundler cannot follow.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  // Bundled CommonJS code still requires Node's own modules.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
} satisfies BuildOptions

/** For a bundle that launcher.cjs runs. Node 20 can reuse compiled code for a script, but not for a module. */
export const scriptBundling = {
  ...bundling,
  format: "cjs",
  supported: { "dynamic-import": false },
  // Our code gives this only to createRequire, which takes a path too.
  define: { "import.meta.url": "require.main.filename" },
  banner: {},
} satisfies BuildOptions
