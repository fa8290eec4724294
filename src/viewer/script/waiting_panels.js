// The parts of other panels that only an algorithm in the sequential style has.

import { html } from "viewer/dom.js";
import { range } from "viewer/numbers.js";
import { trace } from "viewer/trace.js";
import { valueOf } from "viewer/values.js";
import { heldBy, waitingText, waitOf } from "viewer/waiting.js";
import { grouped } from "viewer/words.js";

/** @import {Frame} from "viewer/cursor.js" */

const MOST_WAITING = 32;
const MOST_HELD = 8;

/**
 * For the table of the configuration.
 * @param {Frame} frame
 */
export function waitingColumns({ configuration, execution }) {
  if (!waitingText(execution.events.find((event) => "state" in event)?.state)) {
    return [];
  }
  const place = (/** @type {number} */ process) => [waitingText(configuration.state(process))];
  const held = (/** @type {number} */ process) => {
    const messages = heldBy(configuration.state(process));
    return [
      ...messages.slice(0, MOST_HELD).map(([, body], at) => valueOf(body, `held-${process}-${at}`)),
      messages.length > MOST_HELD && `and ${messages.length - MOST_HELD} more`,
    ];
  };
  return [
    { heading: "place", kind: "place", cell: place },
    { heading: "held", kind: "channel held", cell: held },
  ];
}

/**
 * @param {Frame} frame
 * @param {number} process
 */
export function placeOf({ configuration, execution }, process) {
  const text = waitingText(configuration.state(process));
  return (
    text !== undefined && html("p", { class: "place" }, `${execution.nameAndId(process)} ${text}`)
  );
}

/**
 * Everyone who still waits, at the end of an execution that breaks a rule.
 * @param {Frame} frame
 */
export function stillWaiting(frame) {
  const { configuration, execution } = frame;
  if (!trace.violation || configuration.step < execution.events.length) {
    return [];
  }
  const waiting = range(0, execution.size).filter((at) => waitOf(configuration.state(at)));
  if (waiting.length === 0) {
    return [];
  }
  return [
    html("h3", { id: "still-waiting" }, "Still waiting"),
    ...waiting.slice(0, MOST_WAITING).map((process) => placeOf(frame, process)),
    waiting.length > MOST_WAITING &&
      html("p", {}, `and ${grouped(waiting.length - MOST_WAITING)} more, which the table shows`),
  ];
}
