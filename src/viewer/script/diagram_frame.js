// What lies behind and around the diagram's events: lifelines, gaps, the causal past and the axes.

import { className, classStyle } from "viewer/classes.js";
import { classNames, svg } from "viewer/dom.js";
import { NEVER, NONE } from "viewer/execution.js";
import { clamp, modulo, range, roundStride } from "viewer/numbers.js";
import { polyline } from "viewer/sketch.js";
import { shortened } from "viewer/words.js";

/** @import {View} from "viewer/diagram_panel.js" */
/** @import {Point, Sketch} from "viewer/sketch.js" */
/** @import {Scale} from "viewer/viewport.js" */

/**
 * The whole units on the screen, thinned to lie at least `pixels` apart.
 * @param {Scale} scale
 * @param {number} pixels
 */
function ticks(scale, pixels) {
  const stride = roundStride(pixels / scale.pixelsPerUnit);
  return range(Math.ceil(scale.origin / stride) * stride, scale.limit, stride);
}

/**
 * @param {Sketch} sketch
 * @param {View} view
 */
function drawPast(sketch, { frame, clock, x, y }) {
  const stride = Math.ceil(1 / x.pixelsPerUnit);
  const from = Math.max(Math.floor(x.origin), 0);
  const outline = range(from, Math.min(x.limit + 1, frame.execution.size), stride).flatMap((at) => {
    const last = frame.past?.latest[at] ?? NONE;
    const depth = last === NONE ? y.start : clamp(y.pixel(clock.time[last]) + 7, y.start, y.end);
    return /** @type {Point[]} */ ([
      [x.pixel(at - 0.5), depth],
      [x.pixel(at + stride - 0.5), depth],
    ]);
  });
  const shape = polyline([outline[0][0], y.start], ...outline);
  sketch.stroke("past-region", `${shape}V${y.start}Z`);
}

/**
 * A gap is a wall between two lifelines, which ends where its edge may be crossed. A graph's edges
 * lie between no two lifelines, and get none.
 * @param {Sketch} sketch
 * @param {View} view
 */
function drawGaps(sketch, { frame, clock, x, y }) {
  const { barriers, joinedAt } = frame.scene;
  const size = frame.execution.network.graph ? -1 : frame.execution.size;
  // In a crowded picture, only the gaps between long lines.
  const wide = barriers.filter(({ length }) => length * x.pixelsPerUnit > 16);
  const from = Math.max(Math.floor(x.origin), -1);
  const joins = new Map(wide.map((barrier) => [barrier.event, clock.timeOf(barrier)]));
  for (let edge = from; edge < Math.min(x.limit, size); edge++) {
    const event = joinedAt[modulo(edge, size)];
    const until = event >= frame.execution.length ? clock.end : joins.get(event);
    if (until !== undefined && y.pixel(until) > y.start) {
      const at = x.pixel(edge + 0.5);
      sketch.stroke("wall", polyline([at, y.start], [at, Math.min(y.pixel(until), y.end)]));
    }
  }
  for (const barrier of wide) {
    const depth = y.pixel(clock.timeOf(barrier));
    const [left, right] = [barrier.first - 0.5, barrier.first + barrier.length - 0.5].map((unit) =>
      clamp(x.pixel(unit), x.start, x.end),
    );
    if (depth > y.start && depth < y.end && left < right) {
      sketch.stroke("barrier", polyline([left, depth], [right, depth]));
    }
  }
}

/**
 * @param {Sketch} sketch
 * @param {View} view
 */
export function drawBackground(sketch, view) {
  const { frame, clock, x, y } = view;
  if (frame.past) {
    drawPast(sketch, view);
  }
  for (const process of ticks(x, x.pixelsPerUnit < 7 ? 30 : 0)) {
    const [at, crash] = [x.pixel(process), frame.execution.crashedAt[process] ?? NEVER];
    const end = crash === NEVER ? y.end : clamp(y.pixel(clock.time[crash]), y.start, y.end);
    sketch.stroke("lifeline", polyline([at, y.start], [at, end]));
    if (end < y.end) {
      sketch.stroke("lifeline crashed", polyline([at, end], [at, y.end]));
    }
  }
  drawGaps(sketch, view);
  sketch.flush();
}

/**
 * @param {Sketch} sketch
 * @param {View} view
 */
export function labelBarriers(sketch, { frame, clock, x, y }) {
  for (const barrier of frame.scene.barriers) {
    if (barrier.label) {
      const point = /** @type {Point} */ ([x.start + 2, y.pixel(clock.timeOf(barrier))]);
      sketch.label([barrier.label], point, [1, 0], { class: "barrier-name" });
    }
  }
}

/**
 * @param {View} view
 * @param {number} letter
 */
function classStrip({ frame: { classes }, x, y }, letter) {
  if (!classes) {
    return [];
  }
  const width = Math.max(x.pixelsPerUnit, 1);
  return ticks(x, 1).flatMap((process) => [
    svg("rect", {
      class: "classed",
      style: classStyle(classes.of[process]),
      x: x.pixel(process) - width / 2,
      y: y.start - 1.3 * letter,
      width,
      height: 1.3 * letter,
    }),
    width > 1.4 * letter &&
      svg(
        "text",
        { x: x.pixel(process), y: y.start - 0.6 * letter },
        className(classes.of[process]),
      ),
  ]);
}

/**
 * The processes along the top and the times down the left, on margins that hide what is beneath.
 * @param {View} view
 * @param {number} letter
 */
export function axes(view, letter) {
  const { frame, clock, x, y } = view;
  const { execution } = frame;
  const letters = Math.max(
    Math.floor(x.pixelsPerUnit / (0.6 * letter)),
    `p${execution.size - 1}`.length,
  );
  const nameWidth = (0.6 * `p${execution.size - 1}`.length + 0.1) * letter;
  const columns = ticks(x, nameWidth).flatMap((process) => {
    const kind = classNames({
      current: process === frame.actor,
      crashed: execution.crashedAt[process] < frame.step,
      fault: frame.culprits.has(process),
    });
    const id = shortened(
      String(execution.ids[process]),
      Math.floor(x.pixelsPerUnit / (0.6 * letter)),
    );
    const at = { x: x.pixel(process), "data-column": process };
    return [
      svg(
        "text",
        { ...at, y: 0.8 * letter, class: `position ${kind}` },
        shortened(execution.name(process), letters),
      ),
      id !== "…" && svg("text", { ...at, y: 2 * letter, class: `id ${kind}` }, id),
    ];
  });
  const rows = ticks(y, 1.3 * letter)
    .filter((tick) => tick >= clock.start && tick < clock.end)
    .map((tick) =>
      svg("text", { class: "tick", x: x.start - 5, y: y.pixel(tick) }, clock.label(tick)),
    );
  return [
    svg("rect", { class: "margin", width: x.start, height: "100%" }),
    ...rows,
    svg("rect", { class: "margin", width: "100%", height: y.start }),
    ...columns,
    ...classStrip(view, letter),
  ];
}
