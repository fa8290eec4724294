// Processes and edges as a picture has placed them, for all that is drawn on them or clicked.

import { modulo, range } from "viewer/numbers.js";
import { slotOf } from "viewer/track.js";

/** @import {Point} from "viewer/sketch.js" */
/** @import {Track} from "viewer/track.js" */

/**
 * An edge, as a stretch of a line. A positive offset from it is to the left of the way from its
 * first end to its second.
 * @typedef {object} Span
 * @property {Pick<Track, "point" | "outwards" | "path">} line
 * @property {number} low Where it leaves the rim of its first end.
 * @property {number} high Where it meets the rim of its second.
 * @property {number} middle Where a label or a control has room.
 */

/**
 * @typedef {object} Board
 * @property {number} radius Of a process.
 * @property {number} pitch The least distance between two processes.
 * @property {number} waitsAt How far along its edge a message in flight is drawn, as a share.
 * @property {number} margin The least distance of a message's label from its edge.
 * @property {{process: number, point: Point, free: Point}[]} places With a direction in which
 *   there is room.
 * @property {number[]} edges
 * @property {(edge: number) => Span | undefined} spanOf
 */

/**
 * @param {Track} track
 * @param {number} size
 * @returns {Board}
 */
export function boardOfTrack(track, size) {
  const end = track.isClosed ? track.to : track.to - 1;
  const { radius, pitch, along } = track;
  return {
    radius,
    pitch,
    waitsAt: 0.5,
    margin: radius + 4,
    get places() {
      return range(track.from, track.to).map((slot) => {
        const [x, y] = track.outwards(along(slot));
        const free = /** @type {Point} */ ([-x, -y]);
        return { process: modulo(slot, size), point: track.point(along(slot)), free };
      });
    },
    get edges() {
      return range(track.from, end).map((slot) => modulo(slot, size));
    },
    spanOf(edge) {
      const slot = slotOf(track, edge, size) ?? end;
      if (slot >= end) {
        return undefined;
      }
      const [low, high] = [along(slot) + radius, along(slot + 1) - radius];
      return { line: track, low, high, middle: (low + high) / 2 };
    },
  };
}
