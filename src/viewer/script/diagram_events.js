// The diagram's arrows and events.

import { svg } from "viewer/dom.js";
import { NEVER, NONE, delivers, endsProcess, isTimeout } from "viewer/execution.js";
import { clamp } from "viewer/numbers.js";
import { arrowhead, cross, dial, disc, polyline, star } from "viewer/sketch.js";
import { trace } from "viewer/trace.js";
import { brief, firstWords } from "viewer/words.js";

/** @import {View} from "viewer/diagram_panel.js" */
/** @import {Execution} from "viewer/execution.js" */
/** @import {TraceEvent} from "viewer/trace.js" */
/** @import {Point, Sketch} from "viewer/sketch.js" */
/** @typedef {{message: number, end: number}} Arrow A duplicated message has one for each end. */

// More arrows than this would only fill pixels that are full already.
export const MOST_ARROWS = 8000;
const MOST_HEADS = 1500;
const MOST_LABELS = 250;

/**
 * In columns. A loss lies on its message's edge, beside the sender.
 * @param {Execution} execution
 * @param {number} event
 */
export function placeOf(execution, event) {
  const message = execution.received[event];
  return execution.isLoss(event)
    ? execution.sender(message) + 0.35 * execution.heading(message)
    : execution.process[event];
}

/**
 * @param {View} view
 * @param {number} event
 * @returns {Point}
 */
export function pointOf({ frame, clock, x, y }, event) {
  return [x.pixel(placeOf(frame.execution, event)), y.pixel(clock.time[event])];
}

/**
 * Where the step that fails would be: after the last event.
 * @param {View} view
 * @returns {Point}
 */
function failurePoint({ frame: { execution, failing }, clock, x, y }) {
  return [x.pixel(execution.receiver(failing)), y.pixel(clock.end - 0.1)];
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
    const place = time[event] >= top && time[event] <= bottom ? placeOf(execution, event) : NaN;
    if (place >= left && place <= right) {
      events.push(event);
    }
  }
  return events;
}

/** @param {View} view */
function visibleArrows({ frame: { execution, failing }, clock: { time }, x, y }) {
  const [left, right, top, bottom] = [x.origin - 1, x.limit + 1, y.origin, y.limit];
  const { duplicates, endedAt, process, received, sentAt } = execution;
  const isNear = (/** @type {number} */ event) => process[event] >= left && process[event] <= right;
  /** @type {Arrow[]} */
  const arrows = [];
  const consider = (/** @type {number} */ message, /** @type {number} */ end) => {
    const sent = sentAt[message];
    const isOver = end !== NEVER && time[end] < top;
    const isBeside = isNear(sent) || (end === NEVER ? message === failing : isNear(end));
    if (time[sent] <= bottom && !isOver && isBeside) {
      arrows.push({ message, end });
    }
  };
  for (let message = 0; message < sentAt.length; message++) {
    consider(message, endedAt[message]);
  }
  duplicates.forEach((event) => consider(received[event], event));
  return arrows;
}

/**
 * A message across the edge that closes the ring leaves at one side and comes in at the other. One
 * that never arrives runs on to the end of time, short of the middle of its edge, and one that
 * vanishes is a stump.
 * @param {View} view
 * @param {Arrow} arrow
 * @returns {Point[][]}
 */
function segmentsOf(view, { message, end }) {
  const { execution } = view.frame;
  const from = pointOf(view, execution.sentAt[message]);
  const half = (execution.heading(message) * view.x.pixelsPerUnit) / 2;
  if (execution.vanishes[message]) {
    return [[from, [from[0] + 0.6 * half, view.y.pixel(view.clock.time[end] + 0.4)]]];
  }
  if (end === NEVER && message !== view.frame.failing) {
    return [[from, [from[0] + 0.8 * half, view.y.pixel(view.clock.end - 0.1)]]];
  }
  const to = end === NEVER ? failurePoint(view) : pointOf(view, end);
  const closesRing = !execution.network.graph && execution.edge(message) === execution.size - 1;
  if (!closesRing || execution.isLoss(end)) {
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
 * @param {Arrow} arrow
 */
function kindOf({ frame: { execution, event, failing, past } }, { message, end }) {
  if (message === failing && end === NEVER) {
    return "failing";
  }
  if (end === event) {
    return "current";
  }
  if (end > event) {
    return execution.sentAt[message] > event ? "future" : "flying";
  }
  return past && !past.has(end) ? "unrelated" : "done";
}

/**
 * The part of a segment between the diagram's top and bottom. A browser works out every dash of a
 * line, also of one that runs on for a million pixels.
 * @param {View} view
 * @param {Point[]} segment
 * @returns {Point[]}
 */
function partInSight({ y }, [from, to]) {
  const slope = (to[0] - from[0]) / (to[1] - from[1] || 1);
  return [from, to].map(([across, down]) => {
    const kept = clamp(down, y.start - 10, y.end + 10);
    return [across + slope * (kept - down), kept];
  });
}

/**
 * @param {Sketch} sketch
 * @param {View} view
 * @param {Arrow} arrow
 * @param {boolean} hasHead
 */
function drawArrow(sketch, view, arrow, hasHead) {
  const kind = kindOf(view, arrow);
  const segments = segmentsOf(view, arrow);
  const mark = view.frame.execution.overtakes[arrow.end] ? " overtaking" : "";
  segments.forEach((segment) =>
    sketch.stroke(`arrow ${kind}${mark}`, polyline(...partInSight(view, segment))),
  );
  if (view.frame.execution.vanishes[arrow.message]) {
    sketch.stroke(`arrow ${kind}`, cross(segments[0][1], 2.5));
  } else if (hasHead && arrow.end !== NEVER && !view.frame.execution.isOnTheWay[arrow.end]) {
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
 * @param {Arrow[]} arrows
 */
function labelArrows(sketch, view, arrows) {
  const { execution, event } = view.frame;
  const letters = Math.floor((0.48 * view.x.pixelsPerUnit) / (0.62 * sketch.letter));
  const isRoomy = letters > 3 && view.y.pixelsPerUnit > 0.6 * view.clock.roomy;
  const distance = (/** @type {Arrow} */ { message, end }) =>
    Math.min(Math.abs(execution.sentAt[message] - event), Math.abs(end - event));
  for (const arrow of arrows.toSorted((one, other) => distance(one) - distance(other))) {
    const kind = kindOf(view, arrow);
    const isTouched = distance(arrow) === 0;
    const body = firstWords(
      brief(execution.sends[arrow.message].body),
      Math.max(letters, isTouched ? 10 : 0),
    );
    if (isTouched || (kind !== "future" && isRoomy && !body.endsWith("…"))) {
      const [[from, to], wrapped] = segmentsOf(view, arrow);
      // Near its tail, where arrows that cross in the middle lie apart.
      (isTouched || wrapped ? [0.52, 0.27] : [0.27, 0.73]).some((part) => {
        const [x, y] = from.map((start, axis) => start + part * (to[axis] - start));
        return sketch.label([body], [x, y], [0, 0], { class: `body ${kind}` });
      });
    }
  }
}

/**
 * The class and the path of an event's mark. A pass has none: its message goes straight through.
 * @param {TraceEvent} event
 * @param {Point} point
 * @param {number} radius
 */
function markOf(event, [x, y], radius) {
  const box = (/** @type {number} */ wide, /** @type {number} */ high) =>
    `M${x - wide} ${y - high}h${2 * wide}v${2 * high}h${-2 * wide}Z`;
  if (event.kind === "lose") {
    return ["loss", cross([x, y], radius + 1)];
  }
  if (endsProcess(event)) {
    return ["event crash", box(2 * radius + 1, radius / 2)];
  }
  if (isTimeout(event)) {
    return ["timer", dial([x, y], radius + 2)];
  }
  return ["event", delivers(event) ? disc([x, y], radius) : box(radius, radius)];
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
    } else if (
      kind !== "pass" &&
      (hasDots || kind === "lose" || endsProcess(execution.events[event]))
    ) {
      const point = pointOf(view, event);
      const [looks, path] = markOf(execution.events[event], point, radius);
      sketch.reserve(point, radius - 1);
      sketch.stroke(`${looks} ${tense}`, path);
    }
  }
  if (view.frame.failing !== NONE) {
    sketch.stroke("halo culprit failure", disc(failurePoint(view), 4 + radius));
  }
  if (current >= 0) {
    const [cx, cy] = pointOf(view, current);
    const kind =
      trace.violation && view.frame.culprits.has(view.frame.actor) ? "halo culprit" : "halo";
    sketch.add(svg("circle", { id: "now", class: kind, cx, cy, r: 7 + 1.2 * radius }));
    sketch.reserve([cx, cy], 7);
  }
}

/**
 * Returns one in how many arrows it has drawn, and how many of those in sight are in flight.
 * @param {Sketch} sketch
 * @param {View} view
 */
export function drawExecution(sketch, view) {
  const arrows = visibleArrows(view);
  const stride = Math.max(Math.ceil(arrows.length / MOST_ARROWS), 1);
  const hasHeads = arrows.length <= MOST_HEADS && view.x.pixelsPerUnit >= 10;
  // Thinning by the golden ratio does not beat against the ring's own periods.
  const isDrawn = (/** @type {Arrow} */ { message }) => ((message * 0.6180339887) % 1) * stride < 1;
  arrows.filter(isDrawn).forEach((arrow) => drawArrow(sketch, view, arrow, hasHeads));
  sketch.flush();
  drawEvents(sketch, view, visibleEvents(view));
  if (arrows.length <= MOST_LABELS) {
    labelArrows(sketch, view, arrows);
  }
  return { stride, flying: arrows.filter((arrow) => kindOf(view, arrow) === "flying").length };
}
