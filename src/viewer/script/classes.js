// The classes into which a trace sorts its processes.

import { html } from "viewer/dom.js";
import { trace } from "viewer/trace.js";

/** @import {Count} from "viewer/trace.js" */

/** @param {Count} round */
export function classesIn(round) {
  return trace.classes?.findLast((entry) => BigInt(entry.from_round) <= BigInt(round));
}

/**
 * A, B, … Z, AA, AB and so on.
 * @param {number} number
 * @returns {string}
 */
export function className(number) {
  const letter = String.fromCharCode("A".charCodeAt(0) + (number % 26));
  return number < 26 ? letter : className(Math.floor(number / 26) - 1) + letter;
}

/**
 * Hues a golden angle apart, so that classes with near numbers never look alike.
 * @param {number} number
 */
export function classStyle(number) {
  return `--hue: ${Math.round(210 + number * 137.5) % 360}`;
}

/** @param {number} number */
export function classBadge(number) {
  return html("span", { class: "badge classed", style: classStyle(number) }, className(number));
}

/**
 * The positions in each class, by its number.
 * @param {number[]} classOf
 */
export function membersOf(classOf) {
  /** @type {Map<number, number[]>} */
  const members = new Map();
  classOf.forEach((number, position) => {
    const others = members.get(number) ?? [];
    others.push(position);
    members.set(number, others);
  });
  return members;
}
