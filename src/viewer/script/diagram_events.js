// The diagram's arrows and events.

import { svg } from "viewer/dom.js";
import { NEVER } from "viewer/execution.js";
import { clamp } from "viewer/numbers.js";
import { arrowhead, disc, polyline, star } from "viewer/sketch.js";
import { brief, firstWords } from "viewer/words.js";

/** @import {View} from "viewer/diagram_panel.js" */
/** @import {Point, Sketch} from "viewer/sketch.js" */

// More arrows than this would only fill pixels that are full already.
export const MOST_ARROWS = 8000;
const MOST_HEADS = 1500;
const MOST_LABELS = 250;

/**
 * @param {View} view
 * @param {number} event
 * @returns {Point}
 */
export function pointOf({ frame, clock, x, y }, event) {
  return [x.pixel(frame.execution.process[event]), y.pixel(clock.time[event])];
}

/** @param {View} view */
function dotRadius({ clock, x, y }) {
  return clamp(Math.min(x.pixelsPerUnit / 6, (4.5 * y.pixelsPerUnit) / clock.roomy), 1.2, 5);
}

/** @param {View} view */
export function visibleEvents({ frame: { execution }, clock: { time }, x, y }) {
  const [left, right, top, bottom] = [x.origin, x.limit, y.origin, y.limit];
  const events = [];
  for (let event = 0; event < execution.length; event++) {
    const process = execution.process[event];
    if (time[event] >= top && time[event] <= bottom && process >= left && process <= right) {
      events.push(event);
    }
  }
  return events;
}

/** @param {View} view */
function visibleMessages({ frame: { execution }, clock: { time }, x, y }) {
  const [left, right, top, bottom] = [x.origin - 1, x.limit + 1, y.origin, y.limit];
  const { deliveredAt, process, sentAt } = execution;
  const isNear = (/** @type {number} */ event) => process[event] >= left && process[event] <= right;
  const messages = [];
  for (let message = 0; message < sentAt.length; message++) {
    const [sent, arrival] = [sentAt[message], deliveredAt[message]];
    const isOver = arrival !== NEVER && time[arrival] < top;
    if (
      time[sent] <= bottom &&
      !isOver &&
      (isNear(sent) || (arrival !== NEVER && isNear(arrival)))
    ) {
      messages.push(message);
    }
  }
  return messages;
}

/**
 * A message across the edge that closes the ring leaves at one side and comes in at the other. One
 * that never arrives runs on to the end of time, short of the middle of its edge.
 * @param {View} view
 * @param {number} message
 * @returns {Point[][]}
 */
function segmentsOf(view, message) {
  const { execution } = view.frame;
  const from = pointOf(view, execution.sentAt[message]);
  const half = (execution.direction[message] * view.x.pixelsPerUnit) / 2;
  if (execution.deliveredAt[message] === NEVER) {
    return [[from, [from[0] + 0.8 * half, view.y.pixel(view.clock.end - 0.1)]]];
  }
  const to = pointOf(view, execution.deliveredAt[message]);
  if (execution.edge(message) < execution.size - 1) {
    return [[from, to]];
  }
  const depth = (from[1] + to[1]) / 2;
  return [
    [from, [from[0] + half, depth]],
    [[to[0] - half, depth], to],
  ];
}

/**
 * @param {View} view
 * @param {number} message
 */
function kindOf({ frame: { execution, event, past } }, message) {
  const [sent, arrival] = [execution.sentAt[message], execution.deliveredAt[message]];
  if (arrival === event) {
    return "current";
  }
  if (arrival > event) {
    return sent > event ? "future" : "flying";
  }
  return past && !past.has(arrival) ? "unrelated" : "done";
}

/**
 * @param {Sketch} sketch
 * @param {View} view
 * @param {number} message
 * @param {boolean} hasHead
 */
function drawArrow(sketch, view, message, hasHead) {
  const kind = kindOf(view, message);
  const segments = segmentsOf(view, message);
  segments.forEach((segment) => sketch.stroke(`arrow ${kind}`, polyline(...segment)));
  if (hasHead && view.frame.execution.deliveredAt[message] !== NEVER) {
    const [from, to] = segments[segments.length - 1];
    const radius = dotRadius(view);
    const short = radius / Math.max(Math.hypot(to[0] - from[0], to[1] - from[1]), radius);
    /** @type {Point} */
    const tip = [to[0] + (from[0] - to[0]) * short, to[1] + (from[1] - to[1]) * short];
    sketch.stroke(
      `head ${kind}`,
      arrowhead(from, tip, (kind === "current" ? 6 : 3) + 1.2 * radius),
    );
  }
}

/**
 * @param {Sketch} sketch
 * @param {View} view
 * @param {number[]} messages
 */
function labelArrows(sketch, view, messages) {
  const { execution, event } = view.frame;
  const letters = Math.floor((0.48 * view.x.pixelsPerUnit) / (0.62 * sketch.letter));
  const isRoomy = letters > 3 && view.y.pixelsPerUnit > 0.6 * view.clock.roomy;
  const distance = (/** @type {number} */ message) =>
    Math.min(
      ...[execution.sentAt, execution.deliveredAt].map((at) => Math.abs(at[message] - event)),
    );
  const nearestFirst = messages.toSorted((one, other) => distance(one) - distance(other));
  for (const message of nearestFirst) {
    const kind = kindOf(view, message);
    const isTouched = distance(message) === 0;
    const body = firstWords(
      brief(execution.sends[message].body),
      Math.max(letters, isTouched ? 10 : 0),
    );
    if (isTouched || (kind !== "future" && isRoomy && !body.endsWith("…"))) {
      const [[from, to], wrapped] = segmentsOf(view, message);
      // Near its tail, where arrows that cross in the middle lie apart.
      (isTouched || wrapped ? [0.52, 0.27] : [0.27, 0.73]).some((part) => {
        const [x, y] = from.map((start, axis) => start + part * (to[axis] - start));
        return sketch.label([body], [x, y], [0, 0], { class: `body ${kind}` });
      });
    }
  }
}

/**
 * @param {Sketch} sketch
 * @param {View} view
 * @param {number[]} events
 */
function drawEvents(sketch, view, events) {
  const { execution, event: current, past } = view.frame;
  const radius = dotRadius(view);
  const hasDots = events.length <= MOST_HEADS;
  let stars = 0;
  for (const event of events) {
    const { kind, decision } = execution.events[event];
    const tense = event > current ? "future" : past && !past.has(event) ? "unrelated" : "done";
    if (decision === "leader" && stars++ < MOST_HEADS) {
      sketch.stroke(`star ${tense}`, star(pointOf(view, event), 5 + 1.3 * radius));
    } else if (hasDots) {
      const [x, y] = pointOf(view, event);
      sketch.reserve([x, y], radius - 1);
      const square = `M${x - radius} ${y - radius}h${2 * radius}v${2 * radius}h${-2 * radius}Z`;
      sketch.stroke(`event ${tense}`, kind === "deliver" ? disc([x, y], radius) : square);
    }
  }
  if (current >= 0) {
    const [cx, cy] = pointOf(view, current);
    const kind = view.frame.culprits.has(view.frame.process) ? "halo culprit" : "halo";
    sketch.add(svg("circle", { id: "now", class: kind, cx, cy, r: 7 + 1.2 * radius }));
    sketch.reserve([cx, cy], 7);
  }
}

/**
 * Returns one in how many arrows it has drawn.
 * @param {Sketch} sketch
 * @param {View} view
 */
export function drawExecution(sketch, view) {
  const messages = visibleMessages(view);
  const stride = Math.max(Math.ceil(messages.length / MOST_ARROWS), 1);
  const hasHeads = messages.length <= MOST_HEADS && view.x.pixelsPerUnit >= 10;
  // Thinning by the golden ratio does not beat against the ring's own periods.
  const isDrawn = (/** @type {number} */ message) => ((message * 0.6180339887) % 1) * stride < 1;
  messages.filter(isDrawn).forEach((message) => drawArrow(sketch, view, message, hasHeads));
  sketch.flush();
  drawEvents(sketch, view, visibleEvents(view));
  if (messages.length <= MOST_LABELS) {
    labelArrows(sketch, view, messages);
  }
  return stride;
}
