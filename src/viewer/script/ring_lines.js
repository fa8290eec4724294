// The ring's edges and gaps, and the arcs that a paste's trials wake.

import { modulo } from "viewer/numbers.js";
import { KEPT_TRIAL, UNTIL_QUIET } from "viewer/pastes.js";
import { polyline } from "viewer/sketch.js";

/** @import {Frame} from "viewer/cursor.js" */
/** @import {Sketch} from "viewer/sketch.js" */
/** @import {Track} from "viewer/track.js" */
/** @typedef {{kind: string, first: number, count: number, side?: 1 | -1}} Arc On one side only, if it has one. */

/**
 * @param {Frame} frame
 * @returns {Arc[]}
 */
function arcsOf({ scene, stage, step }) {
  if (scene.trial) {
    const [left, right] = scene.trial.rejected?.arc ?? [0, 0];
    const arc = { kind: "rejected", first: scene.trial.length - left, count: left + right };
    return step < scene.trialStart ? [] : [arc];
  }
  if (!stage) {
    return [];
  }
  const { first, length, edge, kept, rejected } = stage.paste;
  const left = { kind: "line", first, count: edge + 1 - first };
  const right = { kind: "line", first: edge + 1, count: length - left.count };
  const [before, after] = kept?.arc ?? [0, 0];
  const woken = { kind: "kept", first: edge + 1 - before, count: before + after };
  if (stage.number === KEPT_TRIAL) {
    return [{ kind: "line", first, count: length }, woken];
  }
  if (stage.number < UNTIL_QUIET || step < stage.end) {
    return [[left], [right], [left, right]][stage.number];
  }
  // The halves are quiet and still apart: what each trial would wake, side by side.
  const [atRightEnd, atLeftEnd] = rejected?.arc ?? [0, 0];
  return [
    left,
    right,
    { ...woken, count: before, side: 1 },
    { ...woken, first: edge + 1, count: after, side: 1 },
    { kind: "rejected", first, count: atLeftEnd, side: -1 },
    { kind: "rejected", first: first + length - atRightEnd, count: atRightEnd, side: -1 },
  ];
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
  for (const { kind, first, count, side } of arcsOf(frame)) {
    for (const turn of track.isClosed ? [0] : [-size, 0, size]) {
      const from = Math.max(first + turn, track.from);
      const to = Math.min(first + turn + count, track.isClosed ? Infinity : track.to);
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
}
