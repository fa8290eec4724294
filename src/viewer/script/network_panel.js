// The panel with the picture of the ring or the graph.

import { byId, redraw } from "viewer/dom.js";
import { NONE } from "viewer/execution.js";
import { drawGraph } from "viewer/graph_picture.js";
import { drawRing } from "viewer/ring_picture.js";
import { Sketch, watchSize } from "viewer/sketch.js";
import { trace } from "viewer/trace.js";
import { counted, listed } from "viewer/words.js";

/** @import {Board} from "viewer/board.js" */
/** @import {Cursor, Frame} from "viewer/cursor.js" */

/** @type {Board[]} Those of the picture that was drawn last. */
export let boards = [];

/**
 * @param {Frame} frame
 * @param {{width: number, height: number}} size
 */
function picture(frame, { width, height }) {
  const sketch = new Sketch({ left: 0, top: 0, right: width, bottom: height });
  const { graph } = frame.execution.network;
  boards = graph ? drawGraph(sketch, frame, graph) : drawRing(sketch, frame);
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
export function mountNetworkPanel(cursor, prefix = "") {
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
