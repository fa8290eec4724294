// A link holds files and a question after its #, so the host never sees them.

import { checkedQuestion } from "./question.js";
import { builtInNamed, faultOfName, LARGEST_FILE } from "./workspace.js";

/** @import {Question} from "./question.js" */
/** @typedef {{algorithm: string, question: Question, files: Record<string, string>}} Bundle */

export const LINK_MARK = "#link=";

/** @param {Bundle} bundle */
export async function linkTo(bundle) {
  const packed = new Blob([JSON.stringify(bundle)])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const safe = letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return location.href.replace(/#.*/, "") + LINK_MARK + safe;
}

/**
 * It rejects if the link is damaged.
 * @param {string} fragment
 * @returns {Promise<Bundle>}
 */
export async function bundleIn(fragment) {
  const letters = fragment.slice(LINK_MARK.length).replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(letters), (letter) => letter.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream({
    transform: (chunk, onward) =>
      (size += chunk.length) > 4 * LARGEST_FILE ? onward.error() : onward.enqueue(chunk),
  });
  const plain = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const { algorithm, question, files } = await new Response(plain.pipeThrough(limit)).json();
  const names = [algorithm, ...Object.keys(files)];
  if ([...names, ...Object.values(files)].some((text) => typeof text !== "string")) {
    throw new TypeError("not a text");
  }
  if (names.some(faultOfName) || !(builtInNamed(algorithm) || Object.hasOwn(files, algorithm))) {
    throw new TypeError("not a name");
  }
  return { algorithm, question: checkedQuestion(question), files };
}
