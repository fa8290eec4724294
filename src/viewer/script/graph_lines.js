// A graph's edges with their ports and weights, its tree, and what a proof points at.

import { svg } from "viewer/dom.js";
import { range } from "viewer/numbers.js";
import { treeEnds } from "viewer/output_tree.js";
import { arrowhead, disc } from "viewer/sketch.js";

/** @import {Board} from "viewer/board.js" */
/** @import {Frame} from "viewer/cursor.js" */
/** @import {Sketch} from "viewer/sketch.js" */

// More edges than this would only fill pixels that are full already.
const MOST_EDGES = 6000;
// Past these, only the process in focus shows its ports and weights.
const MOST_PORTS = 6;
const MOST_WEIGHTS = 40;
const ROOM_FOR_NUMBERS = 70; // In pixels.

/**
 * Evenly thinned. The golden ratio does not beat against a grid's own periods.
 * @template Item
 * @param {Item[]} items
 */
export function thinned(items) {
  return items.filter((_, rank) => ((rank * 0.6180339887) % 1) * items.length < MOST_EDGES);
}

/**
 * @param {Sketch} sketch
 * @param {Board} board
 * @param {string} kind
 * @param {number} edge
 */
export function strokeEdge(sketch, board, kind, edge) {
  const span = board.spanOf(edge);
  if (span) {
    sketch.stroke(kind, span.line.path(span.low, span.high));
  }
}

/**
 * @param {Sketch} sketch
 * @param {Board} board
 * @param {Frame} frame
 */
export function drawGraphMarks(sketch, board, { marks, execution }) {
  const covered = new Uint8Array(execution.size);
  for (const { kind, processes, edges = [] } of marks) {
    const isMarked = new Uint8Array(execution.size);
    processes.forEach(([from, to]) => isMarked.fill(1, from, to));
    for (const { process, point } of thinned(board.places.filter((at) => isMarked[at.process]))) {
      const rim = Math.min(7, 0.5 * board.radius + 1) + 4 * covered[process]++;
      sketch.stroke(`arc ${kind}`, disc(point, board.radius + rim));
    }
    thinned(edges).forEach((edge) => strokeEdge(sketch, board, `edge ${kind}`, edge));
  }
  sketch.flush();
}

/**
 * Each process draws its own half of an edge that it lists, so that a disagreement shows. Says
 * whether there is any.
 * @param {Sketch} sketch
 * @param {Board} board
 * @param {Frame} frame
 */
export function drawTree(sketch, board, frame) {
  const ends = treeEnds(frame.configuration);
  const kind = board.pitch < 20 ? "tree thin" : "tree";
  for (const { end, leadsToParent } of thinned(ends)) {
    const span = board.spanOf(end >> 1);
    if (span) {
      const { line, low, high, middle } = span;
      const [from, to] = end & 1 ? [high, low] : [low, high];
      sketch.stroke(kind, line.path(from, leadsToParent ? to : middle));
      if (leadsToParent && board.pitch >= 20) {
        const [tail, tip] = [0.2, 0.42].map((share) => line.point(from + share * (to - from)));
        const size = Math.min(0.25 * Math.abs(to - from), 15);
        sketch.stroke("tree-tip", arrowhead(tail, tip, size, size));
      }
    }
  }
  sketch.flush();
  return ends.length > 0;
}

/**
 * @param {Sketch} sketch
 * @param {Board} board
 * @param {Frame} frame
 */
export function drawWires(sketch, board, frame) {
  const kind = board.edges.length > 3 * board.places.length ? "wire faint" : "wire";
  for (const edge of thinned(board.edges)) {
    strokeEdge(sketch, board, frame.isGap(edge) ? "wire held" : kind, edge);
  }
  sketch.flush();
}

/**
 * @param {Sketch} sketch
 * @param {Board} board
 * @param {Frame} frame
 */
export function labelPorts(sketch, board, { execution: { network }, focus }) {
  for (const { process } of board.places) {
    const ends = network.endsAt(process).filter((end) => board.spanOf(end >> 1));
    const isRoomy = board.pitch >= ROOM_FOR_NUMBERS && ends.length <= MOST_PORTS;
    for (const end of isRoomy || process === focus ? ends : []) {
      const { line, low, high } = /** @type {import("viewer/board.js").Span} */ (
        board.spanOf(end >> 1)
      );
      range(0.7 * sketch.letter, Math.max(0.35 * (high - low), sketch.letter), 5).some((out) => {
        const point = line.point(end & 1 ? high - out : low + out);
        const attributes = { class: "port", "data-end": end };
        return sketch.label([String(network.port(end))], point, [0, 0], attributes);
      });
    }
  }
}

/**
 * @param {Sketch} sketch
 * @param {Board} board
 * @param {Frame} frame
 */
export function labelWeights(sketch, board, { execution: { network }, focus }) {
  const weights = network.graph?.weights ?? [];
  const isRoomy = board.pitch >= ROOM_FOR_NUMBERS && board.edges.length <= MOST_WEIGHTS;
  const edges = isRoomy ? board.edges : network.endsAt(focus).map((end) => end >> 1);
  for (const edge of weights.length > 0 ? edges : []) {
    const span = board.spanOf(edge);
    const text = weights[edge];
    const [x, y] = span?.line.point(span.middle) ?? [NaN, NaN];
    const [width, height] = [(0.62 * text.length + 0.6) * sketch.letter, 1.3 * sketch.letter];
    const [left, top] = [x - width / 2, y - height / 2];
    if (sketch.claim({ left, top, right: left + width, bottom: top + height })) {
      const box = svg("rect", { x: left, y: top, width, height, rx: 3 });
      const attributes = { class: "weight", "data-weighs": edge };
      sketch.add(svg("g", attributes, box, svg("text", { x, y }, text)));
    }
  }
}
