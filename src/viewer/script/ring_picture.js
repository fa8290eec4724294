// The picture of a ring. One that is too crowded for ids gets a close-up in its middle.

import { boardOfTrack } from "viewer/board.js";
import { classStyle } from "viewer/classes.js";
import { svg } from "viewer/dom.js";
import { drawDelivery, drawMessages } from "viewer/messages.js";
import { modulo, range, roundStride } from "viewer/numbers.js";
import { drawDots, drawNodes, labelProcess } from "viewer/processes.js";
import { drawArcs, drawEdges } from "viewer/ring_lines.js";
import { polyline } from "viewer/sketch.js";
import { trace } from "viewer/trace.js";
import { circleTrack, straightTrack } from "viewer/track.js";

/** @import {Frame} from "viewer/cursor.js" */
/** @import {Point, Sketch} from "viewer/sketch.js" */
/** @import {Track} from "viewer/track.js" */

// The least room along the ring, in pixels, in which a process shows its id.
const ROOM_FOR_ID = 28;

/**
 * Outside the ring, or else inside.
 * @param {Sketch} sketch
 * @param {Track} track
 * @param {Frame} frame
 * @param {number[]} slots
 * @param {number} offset
 */
function labelSlots(sketch, track, frame, slots, offset) {
  for (const slot of slots) {
    const along = track.along(slot);
    const [x, y] = track.outwards(along);
    const spots = [1, -1].map((side) => ({
      point: track.point(along, side * offset),
      away: /** @type {Point} */ ([side * x, side * y]),
    }));
    labelProcess(sketch, frame, modulo(slot, frame.execution.size), spots, 1);
  }
}

/**
 * @param {Sketch} sketch
 * @param {Track} track
 * @param {Frame} frame
 */
function drawCrowd(sketch, track, frame) {
  const { classes, execution } = frame;
  const pointOf = (/** @type {number} */ process, offset = 0) =>
    track.point(track.along(process), offset);
  const stride = Math.ceil(1.5 / track.pitch);
  const shown = range(0, execution.size, stride);
  for (const process of classes ? shown : []) {
    const d = polyline(pointOf(process, -16), pointOf(process, -26));
    const style = `${classStyle(classes?.of[process] ?? 0)}; stroke-width: ${0.85 * stride * track.pitch}`;
    sketch.add(svg("path", { class: "class-mark", style, d }));
  }
  drawDots(sketch, frame, track.radius, shown, pointOf);
  labelSlots(sketch, track, frame, range(0, execution.size, roundStride(execution.size / 12)), 16);
}

/**
 * @param {Sketch} sketch
 * @param {Track} track
 * @param {Frame} frame
 * @param {boolean} isLabelled
 */
function drawTrack(sketch, track, frame, isLabelled) {
  const board = boardOfTrack(track, frame.execution.size);
  drawArcs(sketch, track, frame);
  drawEdges(sketch, track, frame);
  drawDelivery(sketch, board, frame);
  if (isLabelled) {
    drawNodes(sketch, frame, board);
    labelSlots(sketch, track, frame, range(track.from, track.to), track.radius + 7);
  } else {
    drawCrowd(sketch, track, frame);
  }
  drawMessages(sketch, board, frame, isLabelled);
  return board;
}

/**
 * Returns its boards.
 * @param {Sketch} sketch
 * @param {Frame} frame
 */
export function drawRing(sketch, frame) {
  const { letter, bounds } = sketch;
  /** @type {Point} */
  const centre = [bounds.right / 2, bounds.bottom / 2];
  // A task's inputs and outputs stand beside the names.
  const [side, top] = trace.task === undefined ? [4.6, 3.3] : [5.8, 4.2];
  const reach = Math.max(Math.min(centre[0] - side * letter, centre[1] - top * letter), 40);
  const isRoomy = 2 * Math.PI * reach >= ROOM_FOR_ID * frame.execution.size;
  const whole = drawTrack(sketch, circleTrack(frame, centre, reach, 1.7 * letter), frame, isRoomy);
  if (isRoomy) {
    return [whole];
  }
  const middle = Math.max(frame.focus, 0);
  const near = straightTrack(middle, centre, 2 * reach - 60, 1.4 * letter);
  const closeUp = drawTrack(sketch, near, frame, true);
  sketch.label(["close-up"], [centre[0], centre[1] + 0.5 * reach], [0, 0], { class: "position" });
  return [whole, closeUp];
}
