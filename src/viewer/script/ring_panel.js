// The ring. One that is too crowded for ids gets a close-up in its middle.

import { byId, redraw } from "viewer/dom.js";
import { NONE } from "viewer/execution.js";
import { drawArcs, drawEdges } from "viewer/ring_lines.js";
import { drawDelivery, drawMessages } from "viewer/ring_messages.js";
import { drawDots, drawNodes } from "viewer/ring_processes.js";
import { Sketch, watchSize } from "viewer/sketch.js";
import { circleTrack, straightTrack } from "viewer/track.js";
import { trace } from "viewer/trace.js";
import { counted, listed } from "viewer/words.js";

/** @import {Cursor, Frame} from "viewer/cursor.js" */
/** @import {Point} from "viewer/sketch.js" */
/** @import {Track} from "viewer/track.js" */

// The least room along the ring, in pixels, in which a process shows its id.
const ROOM_FOR_ID = 28;

/** @type {Track[]} Those of the picture that was drawn last. */
export let tracks = [];

/**
 * @param {Sketch} sketch
 * @param {Track} track
 * @param {Frame} frame
 * @param {boolean} isLabelled
 */
function drawTrack(sketch, track, frame, isLabelled) {
  tracks.push(track);
  drawArcs(sketch, track, frame);
  drawEdges(sketch, track, frame);
  drawDelivery(sketch, track, frame);
  (isLabelled ? drawNodes : drawDots)(sketch, track, frame);
  drawMessages(sketch, track, frame, isLabelled);
}

/**
 * @param {Frame} frame
 * @param {{width: number, height: number}} size
 */
function picture(frame, { width, height }) {
  const sketch = new Sketch({ left: 0, top: 0, right: width, bottom: height });
  /** @type {Point} */
  const centre = [width / 2, height / 2];
  const { letter } = sketch;
  tracks = [];
  // A task's inputs and outputs stand beside the names.
  const [side, top] = trace.task === undefined ? [4.6, 3.3] : [5.8, 4.2];
  const reach = Math.max(Math.min(width / 2 - side * letter, height / 2 - top * letter), 40);
  const isRoomy = 2 * Math.PI * reach >= ROOM_FOR_ID * frame.execution.size;
  drawTrack(sketch, circleTrack(frame, centre, reach, 1.7 * letter), frame, isRoomy);
  if (!isRoomy) {
    const middle = Math.max(frame.focus, 0);
    drawTrack(sketch, straightTrack(middle, centre, 2 * reach - 60, 1.4 * letter), frame, true);
    const below = /** @type {Point} */ ([centre[0], centre[1] + 0.5 * reach]);
    sketch.label(["close-up"], below, [0, 0], { class: "position" });
  }
  return sketch.finish();
}

/** @param {Frame} frame */
function leadersText({ configuration, execution }) {
  const leaders = configuration.leaders();
  if (leaders.length === 0 && trace.task !== undefined) {
    return "";
  }
  if (leaders.length > 2) {
    return `★ ${counted(leaders.length, "leader")}`;
  }
  const names = listed(leaders.map((leader) => execution.nameAndId(leader)));
  return ["no leader", `★ ${names} leads`, `★ ${names} lead`][leaders.length];
}

/**
 * Goes to the process's last event, or to its first if it has not started.
 * @param {Cursor} cursor
 * @param {number} process
 */
function visit(cursor, process) {
  const { configuration, execution } = cursor.frame;
  const hasCrashed = configuration.status(process) === "crashed";
  const latest = hasCrashed ? execution.crashedAt[process] : configuration.latest[process];
  const isOwn = (/** @type {number} */ at, /** @type {number} */ event) =>
    at === process && !execution.isOnTheWay[event];
  cursor.goToEvent(latest === NONE ? execution.process.findIndex(isOwn) : latest);
}

/**
 * @param {Cursor} cursor
 * @param {string} prefix Of the ids of its elements.
 */
export function mountRingPanel(cursor, prefix = "") {
  const draw = () => {
    redraw(`${prefix}ring`, ...(size.width > 0 ? picture(cursor.frame, size) : []));
    redraw(`${prefix}leaders`, leadersText(cursor.frame));
  };
  const size = watchSize(byId(`${prefix}ring-frame`), draw);
  byId(`${prefix}ring`).onclick = ({ target }) => {
    const node = /** @type {Element} */ (target).closest("[data-process]");
    if (node) {
      visit(cursor, Number(node.getAttribute("data-process")));
    }
  };
  cursor.watch(draw);
}
