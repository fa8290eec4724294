// The adversary's construction: the tree of its pastes, and their stages in the order of the events.

import { trace } from "viewer/trace.js";

/** @import {Paste} from "viewer/trace.js" */
/** @typedef {Paste & {index: number, parent?: PasteNode, halves: PasteNode[]}} PasteNode */
/** @typedef {{index: number, paste: PasteNode, number: number, end: number}} Stage */

export const STAGE_NAMES = ["σ1", "σ2", "σ3", "σ4′"];
export const UNTIL_QUIET = 2;
export const KEPT_TRIAL = 3;

/** @type {PasteNode[]} */
export const pastes = (trace.pastes ?? []).map((paste, index) => ({ ...paste, index, halves: [] }));

/** @type {PasteNode[]} The lines that are part of no longer one. */
export const roots = [];
for (const paste of pastes) {
  while ((roots.at(-1)?.first ?? -1) >= paste.first) {
    const half = /** @type {PasteNode} */ (roots.pop());
    half.parent = paste;
    paste.halves.unshift(half);
  }
  roots.push(paste);
}

/** @type {Stage[]} By the step at which they end. Several can end at one step. */
export const stages = pastes
  .flatMap((paste) =>
    paste.stages.slice(1).map((end, number) => ({ index: 0, paste, number, end })),
  )
  .filter((stage) => stage.end <= trace.events.length)
  .sort((one, other) => one.end - other.end);
stages.forEach((stage, index) => (stage.index = index));

/**
 * The innermost stage that holds the last event before `step`.
 * @param {number} step
 */
export function stageAt(step) {
  return step === 0 ? undefined : stages.find((stage) => stage.end >= step);
}

/**
 * Undefined if the trace is cut before that stage ends.
 * @param {PasteNode} paste
 * @param {number} number
 */
export function stageOf(paste, number) {
  return stages.find((stage) => stage.paste === paste && stage.number === number);
}

/**
 * Such as "p0–p3".
 * @param {number} first
 * @param {number} last
 */
export function stretchName(first, last) {
  return first === last ? `p${first}` : `p${first}–p${last}`;
}

/** @param {Paste} paste */
export function fallsShort({ kept, quota }) {
  return kept !== undefined && kept.delivered < quota;
}

/** @param {Paste} paste */
export function lineName(paste) {
  return stretchName(paste.first, paste.first + paste.length - 1);
}
