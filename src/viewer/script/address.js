// Keeps the cursor in the URL, such as "#step=12&past=1".

import { Frame, openingFrame } from "viewer/cursor.js";
import { pastes, stageAt, stages } from "viewer/pastes.js";
import { canPlayRejected, mainScene, rejectedScene } from "viewer/scene.js";

/** @import {Cursor} from "viewer/cursor.js" */

// Browsers refuse a page that rewrites its address too often, the strictest at 100 times in 30 s.
const BURST = 30;
const BURST_MILLISECONDS = 30_000;
const PAUSE_MILLISECONDS = 500;

/** @param {Frame} frame */
function fragmentOf({ scene, step, stage, showsPast }) {
  return [
    `#step=${step}`,
    stage && stage !== stageAt(step) ? `&stage=${stage.index}` : "",
    scene.trial ? `&rejected=${scene.trial.index}` : "",
    showsPast ? "&past=1" : "",
  ].join("");
}

/** @param {string} fragment */
function frameOf(fragment) {
  const values = new URLSearchParams(fragment.slice(1));
  const numberOf = (/** @type {string} */ key) => parseInt(values.get(key) ?? "", 10);
  const step = numberOf("step");
  if (Number.isNaN(step)) {
    return openingFrame();
  }
  const paste = pastes[numberOf("rejected")];
  const stage = stages[numberOf("stage")];
  return new Frame(canPlayRejected(paste) ? rejectedScene(paste) : mainScene, step, {
    stage: stage?.end === step ? stage : undefined,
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
