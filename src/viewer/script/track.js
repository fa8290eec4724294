// Where processes sit in a picture: round a circle, or along a straight stretch of it.

import { clamp, modulo } from "viewer/numbers.js";
import { coordinates, polyline } from "viewer/sketch.js";

/** @import {Frame} from "viewer/cursor.js" */
/** @import {Point} from "viewer/sketch.js" */

/**
 * Slot s holds a process, and the edge after it. Slots are numbered like positions, but go on past
 * both ends of the ring.
 * @typedef {object} Track
 * @property {number} from The first slot.
 * @property {number} to The slot after the last.
 * @property {boolean} isClosed Whether the last slot's edge leads to the first slot.
 * @property {number} pitch The least distance between two processes.
 * @property {number} radius Of a process.
 * @property {(slot: number) => number} along The distance of a slot along the track.
 * @property {(along: number, offset?: number) => Point} point A positive offset is outwards.
 * @property {(along: number) => Point} outwards
 * @property {(from: number, to: number, offset?: number) => string} path
 */

/**
 * Gaps are wider than edges, so that the stretches between them lie apart.
 * @param {Frame} frame
 * @param {number} length
 */
function spaceOut(frame, length) {
  const { size } = frame.execution;
  let gaps = 0;
  for (let edge = 0; edge < size; edge++) {
    gaps += Number(frame.isGap(edge));
  }
  const gapWeight = Math.max(1.7, size / (20 + 3 * gaps));
  const pitch = length / (size + gaps * (gapWeight - 1));
  const places = new Float64Array(size + 1);
  // The edge that closes the ring is at the top.
  places[0] = (pitch * (frame.isGap(size - 1) ? gapWeight : 1)) / 2;
  for (let edge = 0; edge < size; edge++) {
    places[edge + 1] = places[edge] + pitch * (frame.isGap(edge) ? gapWeight : 1);
  }
  return { pitch, places };
}

/**
 * @param {Frame} frame
 * @param {Point} centre
 * @param {number} reach The circle's radius.
 * @param {number} largest The largest radius of a process.
 * @returns {Track}
 */
export function circleTrack(frame, [x, y], reach, largest) {
  const { size } = frame.execution;
  const length = 2 * Math.PI * reach;
  const { pitch, places } = spaceOut(frame, length);
  /** @type {Track["outwards"]} */
  const outwards = (along) => [Math.sin(along / reach), -Math.cos(along / reach)];
  /** @type {Track["point"]} */
  const point = (along, offset = 0) => {
    const [dx, dy] = outwards(along);
    return [x + (reach + offset) * dx, y + (reach + offset) * dy];
  };
  return {
    from: 0,
    to: size,
    isClosed: true,
    pitch,
    radius: clamp(pitch * 0.3, 1, largest),
    along: (slot) => places[modulo(slot, size)] + length * Math.floor(slot / size),
    point,
    outwards,
    // In thirds: one arc cannot go all the way round, and rounding would push a half off centre.
    path: (from, to, offset = 0) => {
      const arc = `A${reach + offset} ${reach + offset} 0 0 ${Number(to > from)} `;
      const ends = [0, 1, 2, 3].map((third) => point(from + ((to - from) * third) / 3, offset));
      return `M${ends.map(coordinates).join(arc)}`;
    },
  };
}

/**
 * @param {number} middle The slot at the centre.
 * @param {Point} centre
 * @param {number} width
 * @param {number} largest The largest radius of a process.
 * @returns {Track}
 */
export function straightTrack(middle, [x, y], width, largest) {
  const each = clamp(Math.floor(width / (9 * largest)), 1, 3);
  const pitch = width / (2 * each + 0.7);
  /** @type {Track["point"]} */
  const point = (along, offset = 0) => [x + along, y - offset];
  return {
    from: middle - each,
    to: middle + each + 1,
    isClosed: false,
    pitch,
    radius: Math.min(pitch * 0.27, largest),
    along: (slot) => (slot - middle) * pitch,
    point,
    outwards: () => [0, -1],
    path: (from, to, offset = 0) => polyline(point(from, offset), point(to, offset)),
  };
}

/**
 * The slot in which a track shows a process, if it does.
 * @param {Track} track
 * @param {number} process
 * @param {number} size
 */
export function slotOf(track, process, size) {
  const slot = track.from + modulo(process - track.from, size);
  return slot < track.to ? slot : undefined;
}
