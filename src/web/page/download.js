import { html } from "viewer/dom.js";

/**
 * Its type is one that no browser opens by itself, since a page would then have this page's origin.
 * @param {string} path
 * @param {BlobPart} bytes
 */
export function download(path, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  html("a", { href, download: path.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
