// Whatever runs a user's code, or was made where it ran, goes into such a frame. It has no origin,
// so it reaches neither the page's storage nor its cookies, and its policy allows no request.

import { html } from "viewer/dom.js";

const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob: data:; " +
  "worker-src blob:; style-src 'unsafe-inline'; img-src data:";

/**
 * @param {string} title
 * @param {string} markup
 * @param {string} permissions Besides scripts.
 */
export function sealedFrame(title, markup, permissions = "") {
  const head = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  const sandbox = `allow-scripts ${permissions}`.trim();
  return /** @type {HTMLIFrameElement} */ (
    html("iframe", { title, sandbox, srcdoc: head + markup })
  );
}
