import { createHash } from "node:crypto"
import { script, styles } from "./page.generated.js"
import type { Show } from "./Show.js"

const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`

/**
 * One file that plays a show, and may load nothing and run no other script. All that came from a program or a test is
 * in its JSON, where no `<` can end the element, and the script puts that on the page only as text.
 */
export const htmlOf = (show: Show): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(styles)}">
<title>ptyard</title>
<style>${styles}</style>
<body>
<noscript>This page needs JavaScript to draw its terminal.</noscript>
<script type="application/json" id="show">${JSON.stringify(show).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</html>
`
