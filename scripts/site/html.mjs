// Finishes a page: puts in the check of the browser, and a policy that admits only its own code.
import crypto from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../setup.mjs";

export const hash = (content) => `sha256-${crypto.hash("sha256", content, "base64")}`;

/** A file of the project as text, with the line ends that a browser hashes. */
export const source = (path) => readFileSync(join(root, path), "utf8").replaceAll("\r\n", "\n");

/** `self` is where the page's files come from; `script` and `style` are those written into it. */
export function secured(html, { self, script, style }) {
  const check = source("web/offline/check.js");
  const allow = (inline) => inline && `'${hash(inline)}'`;
  const policy = {
    "default-src": [],
    "script-src": [self, "'wasm-unsafe-eval'", allow(check), allow(script)],
    "style-src": [self, allow(style)],
    "img-src": [self, "data:", "blob:"],
    "connect-src": [self],
    "manifest-src": [self],
    "worker-src": [self, "blob:", "data:"],
    "base-uri": [],
    "form-action": [],
  };
  const content = Object.entries(policy)
    .map(([kind, sources]) => `${kind} ${sources.filter(Boolean).join(" ") || "'none'"}`)
    .join("; ");
  const code = script ? `<script type="module" async>${script}</script>` : "";
  return html
    .replace(
      "<!-- policy -->",
      `<meta http-equiv="Content-Security-Policy" content="${content}" />`,
    )
    .replace("</head>", () => `${style ? `<style>${style}</style>` : ""}</head>`)
    .replace("<!-- check -->", () => `<script>${check}</script>${code}`);
}

export const security = () => ({
  name: "security",
  apply: "build",
  transformIndexHtml: { order: "post", handler: (html) => secured(html, { self: "'self'" }) },
});
