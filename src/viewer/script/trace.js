// The trace that the page carries. docs/trace-format.md says what the keys mean.

/** @import {Edge, GraphLayout, Port} from "viewer/network.js" */
/** @import {Barrier} from "viewer/scene.js" */

/** @typedef {number | string} Count A string past 2^53 - 1. */
/** @typedef {{message: number, port: Port, body: unknown}} Send */

/**
 * @typedef {object} TraceEvent
 * @property {"start" | "deliver" | "tick" | "timeout" | "early" | "lose" | "duplicate" | "crash" |
 *   "pass" | "stop"} kind
 * @property {number} process
 * @property {Count} [round]
 * @property {number} [message]
 * @property {boolean} [woken]
 * @property {Count[]} [coins]
 * @property {Count[]} [alarms]
 * @property {Send[]} sends
 * @property {unknown} [state]
 * @property {boolean} [timer]
 * @property {unknown} [output]
 * @property {boolean} [final]
 * @property {boolean} [lost]
 * @property {"leader" | "follower"} [decision]
 * @property {number} [leader]
 */

/** @typedef {{from_round: Count, of: number[], radius?: number}} Classes */
/** @typedef {{index: number, round: Count, smallest_class: number, sent: number}} ActiveRound */

/**
 * @typedef {object} Trace
 * @property {{name: string, parameters?: Record<string, Count>, learn_min?: boolean}} algorithm
 * @property {{ids: number[], channels: string, swapped?: number[], inputs?: Count[],
 *   initiators?: number[]}} ring
 * @property {TraceEvent[]} events
 * @property {{only?: string[], forbid?: string[]}} [rules]
 * @property {string} [task]
 * @property {Record<string, Count>} [faults]
 * @property {Count} [capacity]
 * @property {string} [verdict]
 * @property {{kind: string, message?: string, processes?: number[], event?: number}} [violation]
 * @property {{kind: string, message?: string, process?: number, event?: number,
 *   handling?: {message: number}}} [error]
 * @property {number} [loop]
 * @property {string} [stopped_by]
 * @property {boolean} [truncated]
 * @property {{edge: number, events: number}} [open]
 * @property {number} [bound]
 * @property {{executions?: Pick<Trace, "ring" | "events" | "loop">[]}} [argument]
 * @property {string} [lemma]
 * @property {Classes[]} [classes]
 * @property {ActiveRound[]} [active_rounds]
 */

/** @param {string} id */
export function embedded(id) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "");
}

const KEPT_AS_THEY_ARE = new Set(["algorithm", "task", "graph", "state", "body", "output"]);

/**
 * As for every reader, a key that is null is absent, and a count may be a decimal string.
 * @param {Record<string, unknown>} record
 */
function normalised(record) {
  for (const [key, value] of Object.entries(record)) {
    if (KEPT_AS_THEY_ARE.has(key)) {
      continue;
    }
    if (value === null) {
      delete record[key];
    } else if (typeof value === "object") {
      normalised(/** @type {Record<string, unknown>} */ (value));
    } else if (typeof value === "string" && /^\d{1,15}$/.test(value)) {
      record[key] = Number(value);
    }
  }
  return record;
}

export const trace = /** @type {Trace} */ ({
  ...normalised(embedded("trace-header")),
  events: embedded("trace-events"),
});

/** @typedef {Barrier & {edge: number}} Gap Nothing crosses the edge before that event. */

/**
 * What `view` has worked out for each execution.
 * @type {{edges: Edge[], gaps: Gap[], graph?: GraphLayout}[]}
 */
export const layouts = embedded("trace-layouts");

export const networkKind = layouts[0].graph ? "graph" : "ring";

/** Whether the trace was cut before its violation or its error. */
export const isFaultCutOff =
  trace.truncated === true && (trace.violation?.event ?? Infinity) >= trace.events.length;

/** The step that shows the violation or the error, if the trace has one. */
export function faultStep() {
  if (!trace.violation && !trace.error) {
    return undefined;
  }
  return Math.min((trace.violation?.event ?? Infinity) + 1, trace.events.length);
}

/** The positions that the violation or the error names. */
export function culprits() {
  const failed = trace.error?.process;
  return trace.violation?.processes ?? (failed === undefined ? [] : [failed]);
}
