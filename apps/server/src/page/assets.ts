import { html, icon, script, styles } from "./bundle.generated.js"

/** The web page's files, by URL path. They hold no secret, so they need no token. */
export const pageAssets: Readonly<Record<string, { contentType: string; body: string }>> = {
  "/": { contentType: "text/html; charset=utf-8", body: html },
  "/page.js": { contentType: "text/javascript; charset=utf-8", body: script },
  "/page.css": { contentType: "text/css; charset=utf-8", body: styles },
  "/icon.svg": { contentType: "image/svg+xml", body: icon },
}

/** Lets the page load its own files and talk to its own server, and nothing else. */
export const contentSecurityPolicy: string = [
  "default-src 'none'",
  "script-src 'self'",
  // xterm.js colours its cells with style elements and attributes. A style can load nothing from elsewhere.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join("; ")
