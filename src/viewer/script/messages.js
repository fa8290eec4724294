// Messages in flight. Each keeps to the left of its edge, so on a ring the clockwise ones are outside.

import { NONE } from "viewer/execution.js";
import { clamp } from "viewer/numbers.js";
import { arrowhead, cross } from "viewer/sketch.js";

import { brief, firstWords } from "viewer/words.js";

/** @import {Frame} from "viewer/cursor.js" */
/** @import {Point, Sketch} from "viewer/sketch.js" */
/** @import {Board} from "viewer/board.js" */

/**
 * The stretch of a line, between two processes, on which a message travels.
 * @param {Board} board
 * @param {Frame} frame
 * @param {number} message
 */
export function laneOf(board, { execution }, message) {
  const span = board.spanOf(execution.edge(message));
  if (!span) {
    return undefined;
  }
  const { line, low, high } = span;
  const direction = execution.direction[message];
  const token = clamp(0.62 * board.radius, 5, 14);
  const [from, to] = direction > 0 ? [low, high] : [high, low];
  return { line, from, to, direction, token, offset: direction * (0.55 * token + 5) };
}

/**
 * @param {Sketch} sketch
 * @param {Board} board
 * @param {Frame} frame
 */
export function drawDelivery(sketch, board, frame) {
  const message = frame.execution.received[frame.event] ?? NONE;
  const lane = message === NONE ? undefined : laneOf(board, frame, message);
  if (lane && frame.execution.isLoss(frame.event)) {
    const middle = (lane.from + lane.to) / 2;
    sketch.stroke("delivery", lane.line.path(lane.from, middle));
    sketch.stroke("loss", cross(lane.line.point(middle), 0.6 * lane.token));
  } else if (lane && Math.abs(lane.to - lane.from) > lane.token) {
    const neck = lane.to - lane.direction * lane.token;
    sketch.stroke("delivery", lane.line.path(lane.from, neck));
    sketch.stroke(
      "delivery tip",
      arrowhead(lane.line.point(neck), lane.line.point(lane.to), lane.token),
    );
  }
}

/**
 * How far along its lane the middle of a queue lies.
 * @param {Board} board
 * @param {number} room
 * @param {number} length Of the queue.
 */
export function centreOf({ waitsAt }, room, length) {
  return clamp(waitsAt * room, room / 2, room - length / 2);
}

/**
 * Tries the fullest label first, and at last the number of messages alone.
 * @param {Sketch} sketch
 * @param {string[]} bodies Those of the first few messages.
 * @param {number} count
 * @param {Point} point
 * @param {Point} away
 * @param {string} kind
 */
function labelQueue(sketch, bodies, count, point, away, kind) {
  const listing = (/** @type {number} */ rows, /** @type {number} */ letters) => {
    const shown = count > rows ? rows - 1 : rows;
    const lines = bodies.slice(0, shown).map((body) => firstWords(body, letters));
    return count > shown ? [...lines, `${shown > 0 ? "+" : "×"}${count - shown}`] : lines;
  };
  [listing(3, 22), listing(3, 12), listing(2, 8), listing(1, 5)].some((lines) =>
    sketch.label(lines, point, away, { class: `body ${kind}` }),
  );
}

/**
 * @param {Sketch} sketch
 * @param {Board} board
 * @param {Frame} frame
 * @param {boolean} isLabelled
 */
export function drawMessages(sketch, board, frame, isLabelled) {
  const { execution } = frame;
  const drawn = new Set();
  const letters = board.pitch > 7.5 * sketch.letter ? 22 : 10;
  const isNew = (/** @type {number} */ message) => execution.sentAt[message] === frame.event;
  // The newest first, so that they are the ones that get a place and a label.
  for (const queue of [...frame.configuration.queues()].reverse()) {
    const lane = laneOf(board, frame, queue[0]);
    const cell =
      lane &&
      [lane.from, lane.to]
        .flatMap((at) => lane.line.point(at, lane.offset).map((part) => Math.round(part / 6)))
        .join();
    if (!lane || drawn.has(cell)) {
      continue;
    }
    drawn.add(cell);
    const { line, from, to, direction, token, offset } = lane;
    const isWaiting = frame.isGap(execution.edge(queue[0]));
    const room = Math.abs(to - from) * (isWaiting ? 0.55 : 1);
    const shown = queue.slice(0, clamp(Math.floor(room / token), 1, 6));
    const span = shown.length * token;
    const ahead = isWaiting ? Math.min(span + 4, room) / 2 : centreOf(board, room, span);
    const middle = from + direction * ahead;
    shown.forEach((message, place) => {
      const tip = middle + direction * (span / 2 - place * token);
      const [back, front] = [tip - direction * token, tip].map((at) => line.point(at, offset));
      const kind = `token${isWaiting ? " waiting" : ""}${isNew(message) ? " new" : ""}${message === frame.failing ? " failing" : ""}`;
      sketch.stroke(kind, arrowhead(back, front, 0.9 * token, 0.9 * token));
    });
    if (isLabelled) {
      const [x, y] = line.outwards(middle);
      const bodies = queue
        .slice(0, 3)
        .map((message) => firstWords(brief(execution.sends[message].body), letters));
      const beside = line.point(middle, direction * Math.max(1.05 * token + 8, board.margin));
      const away = /** @type {Point} */ ([direction * x, direction * y]);
      labelQueue(sketch, bodies, queue.length, beside, away, queue.some(isNew) ? "new" : "");
    }
  }
}
