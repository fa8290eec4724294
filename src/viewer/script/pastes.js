// The pastes of a trace: their tree, their stages and their rejected trials.

import { Execution, NEVER } from "viewer/execution.js";
import { Network } from "viewer/network.js";
import { mainScene, sceneOf, stopFinders } from "viewer/scene.js";
import { layouts, trace } from "viewer/trace.js";
import { stretchName } from "viewer/words.js";

/** @import {Frame} from "viewer/cursor.js" */
/** @import {Edge} from "viewer/network.js" */
/** @import {Mark, Stop} from "viewer/scene.js" */
/** @import {TraceEvent} from "viewer/trace.js" */
/** @typedef {{delivered: number, sent: number, arc: number[], events?: TraceEvent[]}} Trial */

/**
 * @typedef {object} Recorded
 * @property {number} first
 * @property {number} length
 * @property {number} edge
 * @property {number} quota
 * @property {Trial} [kept]
 * @property {Trial} [rejected]
 * @property {number[]} stages
 */

/** @typedef {Recorded & {index: number, parent?: Paste, halves: Paste[]}} Paste */
/** @typedef {Stop & {paste: Paste, number: number}} Stage */

export const STAGE_NAMES = ["σ1", "σ2", "σ3", "σ4′"];
export const UNTIL_QUIET = 2;
export const KEPT_TRIAL = 3;

const recorded = /** @type {{pastes?: Recorded[]}} */ (trace).pastes ?? [];

/** @type {Paste[]} */
export const pastes = recorded.map((paste, index) => ({ ...paste, index, halves: [] }));

/** @type {Paste[]} The lines that are part of no longer one. */
export const roots = [];
for (const paste of pastes) {
  while ((roots.at(-1)?.first ?? -1) >= paste.first) {
    const half = /** @type {Paste} */ (roots.pop());
    half.parent = paste;
    paste.halves.unshift(half);
  }
  roots.push(paste);
}

/** @type {(kind: string, from: number, to: number, side?: 1 | -1) => Mark} */
const arc = (kind, from, to, side) => ({ kind, processes: [[from, to]], side });

/**
 * @param {Paste} paste
 * @param {number} number
 * @param {number} step
 */
function stageMarks({ first, length, edge, kept, rejected, stages }, number, step) {
  const [middle, end] = [edge + 1, first + length];
  const halves = [arc("line", first, middle), arc("line", middle, end)];
  const [before, after] = kept?.arc ?? [0, 0];
  if (number === KEPT_TRIAL) {
    return [arc("line", first, end), arc("kept", middle - before, middle + after)];
  }
  if (number < UNTIL_QUIET || step < stages[KEPT_TRIAL]) {
    return number < UNTIL_QUIET ? [halves[number]] : halves;
  }
  // The halves are quiet and still apart: what each trial would wake, side by side.
  const [atRightEnd, atLeftEnd] = rejected?.arc ?? [0, 0];
  return [
    ...halves,
    arc("kept", middle - before, middle, 1),
    arc("kept", middle, middle + after, 1),
    arc("rejected", first, first + atLeftEnd, -1),
    arc("rejected", end - atRightEnd, end, -1),
  ];
}

/** @type {Stage[]} By the step at which they end. Several can end at one step. */
export const stages = pastes
  .flatMap((paste) =>
    paste.stages.slice(1).map((step, number) => ({
      key: "stage",
      index: 0,
      scene: mainScene,
      step,
      marks: (/** @type {number} */ now) => stageMarks(paste, number, now),
      joined: number === KEPT_TRIAL ? paste.edge : undefined,
      paste,
      number,
    })),
  )
  .filter((stage) => stage.step <= trace.events.length)
  .sort((one, other) => one.step - other.step);
stages.forEach((stage, index) => (stage.index = index));

/**
 * The innermost stage that holds the last event before `step`.
 * @param {number} step
 */
export function stageAt(step) {
  return step === 0 ? undefined : stages.find((stage) => stage.step >= step);
}

/**
 * Undefined if the trace is cut before that stage ends.
 * @param {Paste} paste
 * @param {number} number
 */
export function stageOf(paste, number) {
  return stages.find((stage) => stage.paste === paste && stage.number === number);
}

/**
 * The paste's line as a ring of its own, with the gap between its halves.
 * @param {Paste | undefined} paste
 * @returns {Stop | undefined} Undefined if the trace lacks its events.
 */
export function rejectedTrial(paste) {
  if (!paste?.rejected?.events || paste.stages[KEPT_TRIAL] > trace.events.length) {
    return undefined;
  }
  const { first, length, edge, index, rejected } = paste;
  const [from, to] = [paste.stages[0], paste.stages[KEPT_TRIAL]];
  const start = to - from;
  const edges = layouts[0].edges
    .slice(first, first + length)
    .map(([at, port, , far], rank) => [at - first, port, (rank + 1) % length, far]);
  const events = trace.events.slice(from, to).concat(paste.rejected.events);
  const network = new Network({ edges: /** @type {Edge[]} */ (edges) });
  const gaps = pastes
    .filter((other) => other.index < index && other.first >= first)
    .map((other) => ({
      edge: other.edge - first,
      event: other.stages[KEPT_TRIAL] - from,
      first: other.first - first,
      length: other.length,
    }));
  const name = "the rejected trial";
  const scene = sceneOf(new Execution(trace.ring, network, events, paste), [
    ...gaps,
    { edge: edge - first, event: NEVER, first: 0, length: 0 },
    { edge: length - 1, event: start, first: 0, length, label: name },
  ]);
  const woken = arc("rejected", length - rejected.arc[0], length + rejected.arc[1]);
  const marks = (/** @type {number} */ step) => (step < start ? [] : [woken]);
  return {
    key: "rejected",
    index,
    scene: { ...scene, name, start },
    step: start,
    marks,
    lasts: true,
  };
}

mainScene.stopAt = stageAt;
stopFinders.set("stage", (index) => stages[index]);
stopFinders.set("rejected", (index) => rejectedTrial(pastes[index]));

/**
 * Where the reader is among the pastes, and how far the trace's own execution has come.
 * @param {Frame} frame
 */
export function placeOf({ scene, step, stop }) {
  const trial = stop?.key === "rejected" ? pastes[stop.index] : undefined;
  const reached = trial?.stages[KEPT_TRIAL] ?? (scene.name ? 0 : step);
  const stage = trial ? undefined : stop?.key === "stage" ? stages[stop.index] : stageAt(reached);
  return { trial, stage, current: trial ?? stage?.paste, reached };
}

/** @param {Paste} paste */
export function fallsShort({ kept, quota }) {
  return kept !== undefined && kept.delivered < quota;
}

/** @param {Paste} paste */
export function lineName(paste) {
  return stretchName(paste.first, paste.first + paste.length - 1);
}
