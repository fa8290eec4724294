// Keeps the cursor in the URL, such as "#step=12&past=1".

import { Frame, openingFrame } from "viewer/cursor.js";
import { mainScene, stopFinders } from "viewer/scene.js";
import { faultStep } from "viewer/trace.js";

/** @import {Cursor} from "viewer/cursor.js" */

// Browsers refuse a page that rewrites its address too often, the strictest at 100 times in 30 s.
const BURST = 30;
const BURST_MILLISECONDS = 30_000;
const PAUSE_MILLISECONDS = 500;

/** @param {Frame} frame */
function fragmentOf({ scene, step, stop, showsPast }) {
  return [
    `#step=${step}`,
    stop && stop !== scene.stopAt?.(step) ? `&${stop.key}=${stop.index}` : "",
    showsPast ? "&past=1" : "",
  ].join("");
}

/** @param {string} fragment */
function frameOf(fragment) {
  const values = new URLSearchParams(fragment.slice(1));
  const numberOf = (/** @type {string} */ key) => parseInt(values.get(key) ?? "", 10);
  const step = numberOf("step");
  let stop = [...stopFinders].map(([key, find]) => find(numberOf(key))).find(Boolean);
  if (Number.isNaN(step)) {
    stop ??= faultStep() === undefined ? stopFinders.get("argument")?.(0) : undefined;
    return stop ? new Frame(stop.scene, stop.step, { stop }) : openingFrame();
  }
  return new Frame(stop?.scene ?? mainScene, step, {
    stop: stop?.lasts || stop?.step === step ? stop : undefined,
    showsPast: values.has("past"),
  });
}

/** @param {Cursor} cursor */
export function bindAddress(cursor) {
  const read = () => cursor.show(frameOf(location.hash));
  const rewrite = () => history.replaceState(null, "", fragmentOf(cursor.frame));
  let recent = 0;
  let timer = 0;
  read();
  if (location.protocol === "about:") {
    return; // A page inside another has no address of its own.
  }
  addEventListener("hashchange", read);
  cursor.watch(() => {
    if (recent < BURST) {
      recent++;
      setTimeout(() => recent--, BURST_MILLISECONDS);
      rewrite();
    } else {
      timer ||= setTimeout(() => {
        timer = 0;
        rewrite();
      }, PAUSE_MILLISECONDS);
    }
  });
}
