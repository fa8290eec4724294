// The processes in a picture: with their ids where there is room, and else as dots.

import { className, classStyle } from "viewer/classes.js";
import { classNames, svg } from "viewer/dom.js";
import { NONE } from "viewer/execution.js";
import { clamp, range } from "viewer/numbers.js";
import { dial, disc, star } from "viewer/sketch.js";
import { trace } from "viewer/trace.js";
import { waitingText, withoutPlace } from "viewer/waiting.js";
import { brief, shortened, spelled } from "viewer/words.js";

/** @import {Board} from "viewer/board.js" */
/** @import {Frame} from "viewer/cursor.js" */
/** @import {Point, Sketch} from "viewer/sketch.js" */

// There a 0 is a value like any other, and does not only say "no root".
const isAgreement = ["consensus", "coordinated-attack"].includes(trace.task ?? "");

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
 * Writes its name, input and output at the first of the spots that has room.
 * @param {Sketch} sketch
 * @param {Frame} frame
 * @param {number} process
 * @param {{point: Point, away: Point}[]} spots
 * @param {number} forName How many of them a name on its own may take.
 */
export function labelProcess(sketch, frame, process, spots, forName = spots.length) {
  const { classes, configuration, execution } = frame;
  const words = [
    shortened(execution.name(process), 14),
    classes && className(classes.of[process]),
    execution.swapped.has(process) && "⇄",
  ].filter((word) => typeof word === "string");
  const output = configuration.output(process);
  const input = execution.inputs?.[process];
  const values = [
    input !== undefined &&
      (input !== 0 || !execution.hasRoot || isAgreement) &&
      `in ${shortened(String(input), 8)}`,
    output !== undefined && `out ${shortened(brief(output), 8)}`,
  ].filter((word) => typeof word === "string");
  /** @type {(layouts: string[][], count: number) => boolean} */
  const write = (layouts, count) =>
    spots
      .slice(0, count)
      .some(({ point, away }) =>
        layouts.some((lines) => sketch.label(lines, point, away, { class: "position" })),
      );
  // At the picture's side there may be room only for one word above the other.
  const layouts = [
    [words.join(" "), ...values],
    [[...words, ...values].join(" ")],
    [...words, ...values],
  ];
  if (!write(layouts, values.length > 0 ? spots.length : forName)) {
    write([words], forName);
  }
}

/**
 * @param {Sketch} sketch
 * @param {Frame} frame
 * @param {Board} board
 */
export function drawNodes(sketch, frame, { places, radius }) {
  for (const { process, point } of places) {
    const made = node(frame, process, radius);
    made.setAttribute("transform", `translate(${point})`);
    sketch.add(made);
    sketch.reserve(point, 0.72 * radius);
  }
}

/**
 * @param {Sketch} sketch
 * @param {Frame} frame
 * @param {number} radius
 * @param {number[]} shown Leaders and those at fault are drawn even if they are not among these.
 * @param {(process: number) => Point} pointOf
 */
export function drawDots(sketch, frame, radius, shown, pointOf) {
  const { configuration } = frame;
  for (const process of shown) {
    sketch.stroke(`dot ${configuration.status(process)}`, disc(pointOf(process), radius));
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
    sketch.stroke("halo", disc(pointOf(frame.actor), radius + 7));
  }
}
