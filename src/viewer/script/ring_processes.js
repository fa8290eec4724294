// The processes on a track: with their ids where there is room, and else as dots.

import { className, classStyle } from "viewer/classes.js";
import { classNames, svg } from "viewer/dom.js";
import { NONE } from "viewer/execution.js";
import { clamp, modulo, range, roundStride } from "viewer/numbers.js";
import { dial, disc, polyline, star } from "viewer/sketch.js";
import { waitingText, withoutPlace } from "viewer/waiting.js";
import { brief, shortened, spelled } from "viewer/words.js";

/** @import {Frame} from "viewer/cursor.js" */
/** @import {Sketch} from "viewer/sketch.js" */
/** @import {Track} from "viewer/track.js" */

/**
 * @param {Frame} frame
 * @param {number} process
 */
function looksOf(frame, process) {
  return classNames({
    node: true,
    [frame.configuration.status(process)]: true,
    classed: frame.classes,
    current: process === frame.actor,
    culprit: frame.culprits.has(process),
  });
}

/**
 * @param {Frame} frame
 * @param {number} process
 * @param {number} radius
 */
function node(frame, process, radius) {
  const { classes, configuration, execution } = frame;
  const digits = String(execution.ids[process]);
  const id = digits.length > 6 ? `…${digits.slice(-4)}` : digits;
  const state = configuration.state(process);
  const story = [`${execution.nameAndId(process)}: ${configuration.statusText(process)}`];
  const corner = 0.85 * radius;
  return svg(
    "g",
    {
      class: looksOf(frame, process),
      style: classes && classStyle(classes.of[process]),
      "data-process": process,
    },
    svg(
      "title",
      {},
      shortened(
        story
          .concat(waitingText(state) ?? [], state ? spelled(withoutPlace(state)) : [])
          .join("\n"),
        500,
      ),
    ),
    process === frame.actor && svg("circle", { class: "halo", r: radius + 4 }),
    svg("circle", { class: "face", r: radius }),
    svg("text", { "font-size": radius * Math.min(1.05, 2.7 / id.length) }, id),
    configuration.status(process) === "leader" &&
      svg("path", { class: "star", d: star([corner, -corner], 4 + 0.35 * radius) }),
    configuration.status(process) === "follower" &&
      svg("text", { class: "sign", x: corner, y: -corner }, "✓"),
    configuration.status(process) === "lost" &&
      svg("text", { class: "sign", x: corner, y: -corner }, "↓"),
    configuration.hasTimer(process) &&
      svg("path", { class: "timer", d: dial([corner, corner], 3 + 0.18 * radius) }),
    frame.culprits.has(process) &&
      svg("text", { class: "sign fault", x: -corner, y: -corner }, "✗"),
  );
}

/**
 * @param {Sketch} sketch
 * @param {Track} track
 * @param {Frame} frame
 * @param {number} slot
 * @param {number} offset
 */
function labelProcess(sketch, track, { classes, configuration, execution }, slot, offset) {
  const process = modulo(slot, execution.size);
  const words = [
    execution.name(process),
    classes && className(classes.of[process]),
    execution.swapped.has(process) && "⇄",
  ].filter((word) => typeof word === "string");
  const output = configuration.output(process);
  const values = [
    execution.inputs && `in ${shortened(String(execution.inputs[process]), 8)}`,
    output !== undefined && `out ${shortened(brief(output), 8)}`,
  ].filter((word) => typeof word === "string");
  const along = track.along(slot);
  const write = (/** @type {string[]} */ lines, /** @type {number} */ side) => {
    const [x, y] = track.outwards(along);
    const point = track.point(along, side * offset);
    return sketch.label(lines, point, [side * x, side * y], { class: "position" });
  };
  // At the picture's side there may be room only for one word above the other, or only inside.
  const layouts = [
    [words.join(" "), ...values],
    [[...words, ...values].join(" ")],
    [...words, ...values],
  ];
  const sides = values.length > 0 ? [1, -1] : [1];
  if (!sides.some((side) => layouts.some((lines) => write(lines, side)))) {
    write(words, 1);
  }
}

/**
 * @param {Sketch} sketch
 * @param {Track} track
 * @param {Frame} frame
 */
export function drawNodes(sketch, track, frame) {
  const slots = range(track.from, track.to);
  for (const slot of slots) {
    const point = track.point(track.along(slot));
    const made = node(frame, modulo(slot, frame.execution.size), track.radius);
    made.setAttribute("transform", `translate(${point})`);
    sketch.add(made);
    sketch.reserve(point, 0.72 * track.radius);
  }
  slots.forEach((slot) => labelProcess(sketch, track, frame, slot, track.radius + 7));
}

/**
 * @param {Sketch} sketch
 * @param {Track} track
 * @param {Frame} frame
 */
export function drawDots(sketch, track, frame) {
  const { classes, configuration, execution } = frame;
  const pointOf = (/** @type {number} */ process, offset = 0) =>
    track.point(track.along(process), offset);
  const stride = Math.ceil(1.5 / track.pitch);
  for (const process of range(0, execution.size, stride)) {
    if (classes) {
      const d = polyline(pointOf(process, -16), pointOf(process, -26));
      const style = `${classStyle(classes.of[process])}; stroke-width: ${0.85 * stride * track.pitch}`;
      sketch.add(svg("path", { class: "class-mark", style, d }));
    }
    sketch.stroke(`dot ${configuration.status(process)}`, disc(pointOf(process), track.radius));
  }
  sketch.flush();
  const leaders = configuration.leaders();
  const size = clamp(300 / leaders.length, 4, 10);
  for (const at of range(0, leaders.length, Math.ceil(leaders.length / 256) || 1)) {
    sketch.stroke("star", star(pointOf(leaders[at]), size));
  }
  for (const process of [...frame.culprits].slice(0, 16)) {
    sketch.stroke("halo culprit", disc(pointOf(process), 13));
  }
  if (frame.actor !== NONE && !frame.culprits.has(frame.actor)) {
    sketch.stroke("halo", disc(pointOf(frame.actor), track.radius + 7));
  }
  for (const process of range(0, execution.size, roundStride(execution.size / 12))) {
    labelProcess(sketch, track, frame, process, 16);
  }
}
