// A graph's layout, fitted into a picture: the whole of it, or one process with its neighbours.

import { NONE } from "viewer/execution.js";
import { clamp, range } from "viewer/numbers.js";
import { coordinates, polyline } from "viewer/sketch.js";

/** @import {Board, Span} from "viewer/board.js" */
/** @import {Frame} from "viewer/cursor.js" */
/** @import {GraphLayout, Network} from "viewer/network.js" */
/** @import {Box, Point} from "viewer/sketch.js" */

// In pixels.
const LONGEST_PITCH = 300;
const CLOSE_UP_PITCH = 85;

const DIRECTIONS = 16;

/**
 * The same parabola as in an exported figure.
 * @param {Point} from
 * @param {Point} to
 * @param {number[]} shape Its bend, and the share of it at which its middle is.
 * @param {number} radius
 * @returns {Span}
 */
function spanBetween(from, to, [bend, middle], radius) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dy) || 1;
  /** @type {Span["line"]["point"]} */
  const point = (along, offset = 0) => {
    const share = along / length;
    const left = 4 * share * (1 - share) * bend + offset / length;
    return [from[0] + share * dx + left * dy, from[1] + share * dy - left * dx];
  };
  /** @type {Span["line"]["path"]} */
  const path = (start, end, offset = 0) => {
    const [first, half, last] = [start, (start + end) / 2, end].map((at) => point(at, offset));
    const [x, y] = half.map((part, axis) => 2 * part - (first[axis] + last[axis]) / 2);
    return bend === 0
      ? polyline(first, last)
      : `M${coordinates(first)}Q${coordinates([x, y])} ${coordinates(last)}`;
  };
  const rim = radius / Math.hypot(1, 4 * bend);
  return {
    line: { point, path, outwards: () => [dy / length, -dx / length] },
    low: rim,
    high: length - rim,
    middle: middle * length,
  };
}

/**
 * The directions from a process, those furthest from its edges first.
 * @param {Pick<Board, "spanOf">} board
 * @param {Network} network
 * @param {number} process
 * @param {Point} centre
 */
export function freeDirections({ spanOf }, network, process, [x, y]) {
  const taken = network.endsAt(process).flatMap((end) => {
    const span = spanOf(end >> 1);
    const rim = span?.line.point(end & 1 ? span.high : span.low);
    return rim ? [Math.atan2(rim[1] - y, rim[0] - x)] : [];
  });
  return range(0, DIRECTIONS)
    .map((rank) => 2 * Math.PI * (rank / DIRECTIONS - 0.25))
    .map((angle) => {
      const nearest = taken.reduce((most, edge) => Math.max(most, Math.cos(edge - angle)), -1);
      // Above or below is best, since a picture has little room at its sides.
      return { angle, cost: Math.max(nearest, 0.1) + 0.05 * Math.abs(Math.cos(angle)) };
    })
    .sort((one, other) => one.cost - other.cost)
    .map(({ angle }) => /** @type {Point} */ ([Math.cos(angle), Math.sin(angle)]));
}

/**
 * @param {Network} network
 * @param {Map<number, Point>} points By process.
 * @param {Map<number, number[]>} shapes By edge.
 * @param {number} pitch
 * @param {number} letter
 * @returns {Board}
 */
function boardOf(network, points, shapes, pitch, letter) {
  const radius = clamp(0.3 * pitch, 1, clamp(0.13 * pitch, 1.15 * letter, 1.7 * letter));
  const pointAt = (/** @type {number} */ end) =>
    /** @type {Point} */ (points.get(network.process(end)));
  /** @type {Board["spanOf"]} */
  const spanOf = (edge) => {
    const shape = shapes.get(edge);
    return shape && spanBetween(pointAt(2 * edge), pointAt(2 * edge + 1), shape, radius);
  };
  const places = [...points].map(([process, point]) => ({
    process,
    point,
    get free() {
      return freeDirections({ spanOf }, network, process, point)[3];
    },
  }));
  return { radius, pitch, waitsAt: 0.7, margin: 0, places, edges: [...shapes.keys()], spanOf };
}

/**
 * The least and the greatest coordinate on each axis, with the middles of edges that bend.
 * @param {Network} network
 * @param {GraphLayout} layout
 */
function extentOf(network, { places, shapes }) {
  const bulges = shapes.map((shape, edge) => {
    const [from, , to] = network.edges[edge];
    const { line, high } = spanBetween(places[from], places[to], shape, 0);
    return line.point(high / 2);
  });
  const all = places.concat(bulges);
  return [0, 1].map((axis) => [
    all.reduce((least, point) => Math.min(least, point[axis]), Infinity),
    all.reduce((most, point) => Math.max(most, point[axis]), -Infinity),
  ]);
}

/**
 * @param {Network} network
 * @param {GraphLayout} layout
 * @param {Box} box It takes the centres of the processes.
 * @param {number} letter
 */
export function wholeBoard(network, layout, { left, right, top, bottom }, letter) {
  const [[minX, maxX], [minY, maxY]] = extentOf(network, layout);
  const [width, height] = [Math.max(right - left, 1), Math.max(bottom - top, 1)];
  const pitch = Math.min(width / (maxX - minX), height / (maxY - minY), LONGEST_PITCH);
  // A flat layout may grow in height. A round one stays round.
  const isFlat = maxX - minX > 1.4 * (maxY - minY);
  const rise = isFlat ? Math.min(height / (maxY - minY), 1.3 * pitch) : pitch;
  const points = layout.places.map(
    ([x, y]) =>
      /** @type {Point} */ ([
        (left + right) / 2 + pitch * (x - (minX + maxX) / 2),
        (top + bottom) / 2 + rise * (y - (minY + maxY) / 2),
      ]),
  );
  const shapes = network.edges.map((_, edge) => layout.shapes[edge] ?? [0, 0.5]);
  return boardOf(network, new Map(points.entries()), new Map(shapes.entries()), pitch, letter);
}

/**
 * The process in focus, above as many neighbours as fit. Those that this step concerns go first.
 * @param {Frame} frame
 * @param {Box} box
 * @param {number} letter
 */
export function closeUpBoard({ configuration, execution, event, focus }, box, letter) {
  const { network } = execution;
  const centre = Math.max(focus, 0);
  const received = execution.received[event] ?? NONE;
  const urgency = (/** @type {number} */ end) =>
    received !== NONE && execution.channel(received) === end
      ? 2
      : Number([end, end ^ 1].some((channel) => configuration.inChannel(channel).length > 0));
  const room = Math.floor((box.right - box.left) / CLOSE_UP_PITCH) + 1;
  const urgent = network.endsAt(centre).toSorted((one, other) => urgency(other) - urgency(one));
  const byNeighbour = new Map(urgent.toReversed().map((end) => [network.process(end ^ 1), end]));
  const ends = urgent
    .filter((end) => byNeighbour.get(network.process(end ^ 1)) === end)
    .slice(0, room)
    .sort((one, other) => one - other);
  const x = (box.left + box.right) / 2;
  /** @type {Map<number, Point>} */
  const points = new Map([[centre, [x, box.top]]]);
  ends.forEach((end, rank) => {
    const across = CLOSE_UP_PITCH * (rank - (ends.length - 1) / 2);
    points.set(network.process(end ^ 1), [x + across, box.bottom]);
  });
  const shapes = new Map(ends.map((end) => [end >> 1, [0, 0.5]]));
  return boardOf(network, points, shapes, CLOSE_UP_PITCH, letter);
}
