// What is being played: the trace's own execution, or another one that a proof speaks of.

import { Execution, NEVER, NONE } from "viewer/execution.js";
import { Network } from "viewer/network.js";
import { layouts, trace } from "viewer/trace.js";

/** @import {Gap} from "viewer/trace.js" */

/**
 * A point from which a stretch of processes goes on together.
 * @typedef {{event: number, first: number, length: number, label?: string}} Barrier
 */

/**
 * What a proof points at. A range leaves out its end.
 * @typedef {object} Mark
 * @property {string} kind Its class in the style sheet.
 * @property {number[][]} processes Ranges of positions.
 * @property {number[]} [edges]
 * @property {number[]} [events] A range, of which the events of those processes are meant.
 * @property {1 | -1} [side] If it covers only the outside or the inside of the ring.
 */

/**
 * A place to which a proof leads the reader.
 * @typedef {object} Stop
 * @property {string} key Its kind, as the address names it.
 * @property {number} index Among those of its kind.
 * @property {Scene} scene
 * @property {number} step
 * @property {(step: number) => Mark[]} marks
 * @property {boolean} [lasts] Whether it stays while the reader steps.
 * @property {number} [joined] An edge that is no gap any more, though nothing has crossed it yet.
 */

/**
 * @typedef {object} Scene
 * @property {Execution} execution
 * @property {Int32Array} joinedAt For each edge, the first event that may cross it, or NONE if it
 *   is never a gap.
 * @property {Barrier[]} barriers In the order of their events.
 * @property {string} [name] Unless it is the trace's own.
 * @property {number} start The step from which it plays.
 * @property {(step: number) => Stop | undefined} [stopAt] For a reader who has chosen none.
 */

/** @type {Map<string, (index: number) => Stop | undefined>} By key. The proofs' panels fill it. */
export const stopFinders = new Map();

/**
 * @param {Execution} execution
 * @param {Gap[]} gaps
 * @param {number} [loop]
 * @returns {Scene}
 */
export function sceneOf(execution, gaps, loop) {
  const joinedAt = new Int32Array(execution.network.edges.length).fill(NONE);
  gaps.forEach(({ edge, event }) => (joinedAt[edge] = Math.min(event, NEVER)));
  /** @type {Barrier[]} */
  const barriers = gaps.filter(
    ({ event, length, label }) => length > 0 && !(label && event >= execution.length),
  );
  if (loop !== undefined) {
    const label = "from here it repeats for ever";
    barriers.push({ event: loop, first: 0, length: execution.size, label });
  }
  barriers.sort((one, other) => one.event - other.event);
  return { execution, joinedAt, barriers, start: 0 };
}

const mainNetwork = new Network(layouts[0]);

function wholeTrace() {
  const execution = new Execution(trace.ring, mainNetwork, trace.events);
  return sceneOf(execution, layouts[0].gaps, trace.loop);
}

export let mainScene = wholeTrace();

/** Under `ringbound play` the trace changes. */
export function renewMainScene() {
  mainScene = wholeTrace();
}
