// The time axis of the diagram: how far down each event is drawn.

import { NONE } from "viewer/execution.js";
import { range } from "viewer/numbers.js";
import { grouped } from "viewer/words.js";

/** @import {Execution} from "viewer/execution.js" */
/** @import {Barrier, Scene} from "viewer/scene.js" */

/**
 * @typedef {object} Clock
 * @property {Float64Array} time By event.
 * @property {number} start The time of the first event.
 * @property {number} end A time after all events.
 * @property {(tick: number) => string} label The name of a whole time.
 * @property {(barrier: Barrier) => number} timeOf A time between the events around a barrier.
 * @property {number} roomy The pixels for one unit of time at which events are easy to tell apart.
 */

/**
 * A clock that never runs backwards along the trace.
 * @param {Float64Array} time
 * @param {Clock["label"]} label
 * @param {number} roomy
 * @returns {Clock}
 */
function rising(time, label, roomy) {
  const end = Math.floor(time.at(-1) ?? 0) + 1;
  const timeOf = (/** @type {Barrier} */ { event }) => (time[event] ?? end) - 0.5;
  return { time, start: time[0] ?? 0, end, label, timeOf, roomy };
}

/** @param {Execution} execution */
function bySteps(execution) {
  return rising(Float64Array.from(range(1, execution.length + 1)), grouped, 18);
}

/**
 * Idle rounds are left out. A process's events in one round lie close below one another.
 * @param {Execution} execution
 */
function byRounds({ events, length, previous, roundStarts }) {
  const time = new Float64Array(length);
  roundStarts.forEach((start, rank) => {
    for (let event = start; event < (roundStarts[rank + 1] ?? length); event++) {
      const before = previous[event] >= start ? time[previous[event]] : undefined;
      time[event] = before === undefined ? rank : before + (rank + 0.7 - before) / 3;
    }
  });
  return rising(time, (tick) => grouped(events[roundStarts[tick]]?.round ?? ""), 36);
}

/**
 * Each event as early as its causes allow, so that independent lines run side by side. A barrier
 * waits for its whole stretch, and so a message that was held back at a gap still looks it. A
 * timeout that is not early waits for all before it.
 * @param {Scene} scene
 * @returns {Clock}
 */
function byCauses({ execution, barriers }) {
  const { events, length, process, received, sentAt } = execution;
  const time = new Float64Array(length);
  const reached = new Float64Array(execution.size);
  const latest = (/** @type {Float64Array} */ times) => times.reduce((a, b) => Math.max(a, b), 0);
  /** @type {Map<Barrier, number>} */
  const passed = new Map();
  let end = 1;
  for (let event = 0, next = 0; event < length; event++) {
    for (; barriers[next]?.event === event; next++) {
      const { first, length: count } = barriers[next];
      const stretch = reached.subarray(first, first + count);
      const all = latest(stretch);
      passed.set(barriers[next], all + 1);
      stretch.fill(all + 1);
    }
    const sent = received[event] === NONE ? 0 : time[sentAt[received[event]]];
    if (execution.isLoss(event)) {
      time[event] = sent + 1;
    } else {
      const waited = events[event].kind === "timeout" ? end - 1 : sent;
      time[event] = reached[process[event]] = Math.max(reached[process[event]], waited) + 1;
    }
    end = Math.max(end, time[event] + 1);
  }
  end = Math.max(end, latest(reached) + 1);
  const timeOf = (/** @type {Barrier} */ barrier) => passed.get(barrier) ?? end - 0.5;
  return { time, start: 1, end, label: () => "", timeOf, roomy: 18 };
}

/**
 * @param {Scene} scene
 * @param {string} axis
 */
export function clockOf(scene, axis) {
  if (axis === "causes") {
    return byCauses(scene);
  }
  return axis === "rounds" ? byRounds(scene.execution) : bySteps(scene.execution);
}

/**
 * One row for each step is the plainest, but only a short trace fits on a screen that way,
 * and stretches that run apart are best seen side by side.
 * @param {Scene} scene
 */
export function defaultAxis({ execution, barriers }) {
  if (execution.roundStarts.length > 0) {
    return "rounds";
  }
  return execution.length <= 60 && barriers.length < 2 ? "steps" : "causes";
}
