// The ring's edges and gaps, and the arcs that a proof points at.

import { modulo } from "viewer/numbers.js";
import { polyline } from "viewer/sketch.js";
import { slotOf } from "viewer/track.js";

/** @import {Frame} from "viewer/cursor.js" */
/** @import {Sketch} from "viewer/sketch.js" */
/** @import {Track} from "viewer/track.js" */

/**
 * A range that ends at the last position goes on into the next, if that begins at the first.
 * @param {number[][]} ranges
 * @param {number} size
 */
function joined(ranges, size) {
  const at = ranges.findIndex(([, to], rank) => to === size && ranges[rank + 1]?.[0] === 0);
  return at < 0 ? ranges : ranges.toSpliced(at, 2, [ranges[at][0], size + ranges[at + 1][1]]);
}

/**
 * @param {Sketch} sketch
 * @param {Track} track
 * @param {Frame} frame
 */
export function drawArcs(sketch, track, frame) {
  const { size } = frame.execution;
  const overhang = track.radius + 3;
  const depth = Math.max(track.radius + 6, 11);
  const arcs = frame.marks.flatMap((mark) =>
    joined(mark.processes, size).map((range) => ({ ...mark, range })),
  );
  for (const { kind, range, side } of arcs) {
    for (const turn of track.isClosed ? [0] : [-size, 0, size]) {
      const from = Math.max(range[0] + turn, track.from);
      const to = Math.min(range[1] + turn, track.isClosed ? Infinity : track.to);
      if (from < to) {
        const [start, end] = [track.along(from) - overhang, track.along(to - 1) + overhang];
        const inner = track.path(end, start, side === 1 ? 0 : -depth).replace("M", "L");
        sketch.stroke(`arc ${kind}`, `${track.path(start, end, side === -1 ? 0 : depth)}${inner}Z`);
      }
    }
  }
  sketch.flush();
}

/**
 * @param {Sketch} sketch
 * @param {Track} track
 * @param {Frame} frame
 */
export function drawEdges(sketch, track, frame) {
  const stub = track.radius + Math.min(track.radius, 0.1 * track.pitch);
  const cap = track.radius > 5 ? 5 : 3;
  const end = track.isClosed ? track.to : track.to - 1;
  let start = track.along(track.from);
  let lastGap = -Infinity;
  for (let slot = track.from; slot < end; slot++) {
    // Gaps that are too close to tell apart are drawn as one.
    if (frame.isGap(modulo(slot, frame.execution.size)) && track.along(slot) - lastGap > 3) {
      const ends = [track.along(slot) + stub, track.along(slot + 1) - stub];
      sketch.stroke("wire", track.path(start, ends[0]));
      for (const along of ends) {
        sketch.stroke("gap", polyline(track.point(along, -cap), track.point(along, cap)));
      }
      [lastGap, start] = ends;
    }
  }
  sketch.stroke("wire", track.path(start, track.along(end)));
  sketch.flush();
  for (const { kind, edges = [] } of frame.marks) {
    for (const edge of edges) {
      const slot = slotOf(track, edge, frame.execution.size) ?? end;
      if (slot < end) {
        const [from, to] = [track.along(slot), track.along(slot + 1)];
        const stubs = track.path(from, from + stub) + track.path(to - stub, to);
        sketch.stroke(`edge ${kind}`, frame.isGap(edge) ? stubs : track.path(from, to));
      }
    }
  }
}
