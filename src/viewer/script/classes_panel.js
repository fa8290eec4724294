// The classes in force, and the messages of each active round against its smallest class.

import { classBadge, classesIn, membersOf } from "viewer/classes.js";
import { byId, html, redraw, svg } from "viewer/dom.js";
import { clamp, range, roundStride } from "viewer/numbers.js";
import { mainScene } from "viewer/scene.js";
import { Sketch, polyline, watchSize } from "viewer/sketch.js";
import { trace } from "viewer/trace.js";
import { counted, grouped } from "viewer/words.js";

/** @import {Cursor, Frame} from "viewer/cursor.js" */
/** @import {ActiveRound, Classes} from "viewer/trace.js" */
/** @typedef {ActiveRound & {start: number, end: number}} Bar With its range of events. */

const MOST_CLASSES = 32;
const MOST_MEMBERS = 8;
const WIDEST_BAR = 56;

/** @param {Classes | undefined} classes */
function smallestClass(classes) {
  const sizes = [...membersOf(classes?.of ?? [0]).values()].map((members) => members.length);
  return sizes.reduce((least, size) => Math.min(least, size));
}

/**
 * The rounds in which a message is sent. Their classes are the trace's own figures if it has any.
 * @returns {Bar[]}
 */
function activeRounds() {
  const { events, length, roundStarts, sentBy } = mainScene.execution;
  const stated = new Map(trace.active_rounds?.map((row) => [row.round, row.smallest_class]));
  const sizes = new Map(trace.classes?.map((classes) => [classes, smallestClass(classes)]));
  return roundStarts
    .map((start, rank) => ({ start, end: roundStarts[rank + 1] ?? length }))
    .filter(({ start, end }) => sentBy[end] > sentBy[start])
    .map(({ start, end }, rank) => {
      const round = events[start].round ?? 0;
      const size = stated.get(round) ?? sizes.get(/** @type {Classes} */ (classesIn(round))) ?? 1;
      const sent = sentBy[end] - sentBy[start];
      return { index: rank + 1, round, smallest_class: size, sent, start, end };
    });
}

/** @param {Frame} frame */
function classList({ classes }) {
  if (!classes) {
    return [];
  }
  const members = [...membersOf(classes.of)];
  const meaning =
    classes.radius === undefined
      ? "Processes of one class are equivalent"
      : `Processes of one class have order-equivalent ${classes.radius}-neighbourhoods`;
  const rows = members.slice(0, MOST_CLASSES).map(([number, positions]) => {
    const names = positions.slice(0, MOST_MEMBERS).map((position) => `p${position}`);
    const rest = positions.length > MOST_MEMBERS ? ` … (${grouped(positions.length)})` : "";
    return html("li", {}, classBadge(number), ` ${names.join(" ")}${rest}`);
  });
  const summary = `${counted(members.length, "class", "classes")}, the smallest of ${grouped(smallestClass(classes))}`;
  return [
    html("p", {}, `${meaning}: ${summary}.`),
    html("ul", {}, ...rows, members.length > MOST_CLASSES && html("li", {}, "…")),
  ];
}

/**
 * @param {Bar[]} bars
 * @param {Frame} frame
 */
function roundStory(bars, { execution, step }) {
  const bar = bars.find(({ start, end }) => start < step && step <= end);
  const sent = `${grouped(execution.sentBy[step])} sent so far`;
  return [
    bar &&
      `Active round ${grouped(bar.index)} (round ${grouped(bar.round)}) has ` +
        `${counted(bar.sent, "message")}, and its smallest class ${counted(bar.smallest_class, "member")}. `,
    trace.bound === undefined
      ? `${sent}.`
      : `${sent}, against the ring's bound of ${grouped(trace.bound)}.`,
  ];
}

class Chart {
  /**
   * @param {Cursor} cursor
   * @param {Bar[]} bars
   */
  constructor(cursor, bars) {
    this.cursor = cursor;
    this.bars = bars;
    this.most = bars.reduce((most, bar) => Math.max(most, bar.sent, bar.smallest_class), 1);
    this.left = 14 + 9 * grouped(this.most).length;
    this.size = watchSize(byId("rounds-frame"), () => this.draw());
  }

  get pitch() {
    return Math.min((this.size.width - this.left - 8) / this.bars.length, WIDEST_BAR);
  }

  /** @param {number} x */
  click(x) {
    const rank = clamp(Math.floor((x - this.left) / this.pitch), 0, this.bars.length - 1);
    this.cursor.goTo(this.bars[rank]?.end ?? 0);
  }

  draw() {
    const { bars, left, most, pitch, size } = this;
    const { step } = this.cursor.frame;
    const sketch = new Sketch({ left: 0, top: 0, right: size.width, bottom: size.height });
    const floor = size.height - 1.6 * sketch.letter;
    const heightOf = (/** @type {number} */ count) =>
      floor - (count / most) * (floor - 1.4 * sketch.letter);
    const stride = Math.ceil(1 / Math.max(pitch, 1e-4));
    const shown = range(0, bars.length, stride).map((rank) => bars[rank]);
    const width = stride * pitch * (pitch > 5 ? 0.7 : 1);
    const middleOf = (/** @type {Bar} */ bar) => left + (bar.index - 0.5) * pitch;
    for (const bar of shown) {
      const tense = bar.start >= step ? "future" : bar.end < step ? "done" : "current";
      const x = middleOf(bar) - width / 2;
      sketch.stroke(`column ${tense}`, `M${x} ${floor}V${heightOf(bar.sent)}h${width}V${floor}Z`);
    }
    const steps = shown.map(
      (bar) => `${middleOf(bar) - pitch / 2} ${heightOf(bar.smallest_class)}h${stride * pitch}`,
    );
    sketch.add(svg("path", { class: "class-size", d: steps.length > 0 && `M${steps.join("L")}` }));
    sketch.stroke("lifeline", polyline([left, floor], [left + bars.length * pitch, floor]));
    for (const count of [0, most]) {
      sketch.label([grouped(count)], [left - 6, heightOf(count)], [-1, 0], { class: "position" });
    }
    const every = roundStride(
      (0.7 * sketch.letter * (grouped(bars.length).length + 1)) / Math.max(pitch, 1e-4),
    );
    for (const bar of bars.filter(({ index }) => index % every === 0)) {
      sketch.label([grouped(bar.index)], [middleOf(bar), floor + 3], [0, 1], { class: "position" });
      if (every === 1) {
        sketch.label([grouped(bar.sent)], [middleOf(bar), heightOf(bar.sent) - 2], [0, -1], {});
      }
    }
    redraw("rounds", ...sketch.finish());
  }
}

/** @param {Cursor} cursor */
export function mountClassesPanel(cursor) {
  byId("lemma").hidden = false;
  const bars = activeRounds();
  const chart = new Chart(cursor, bars);
  const plot = byId("rounds-frame");
  plot.onclick = ({ clientX }) => chart.click(clientX - plot.getBoundingClientRect().left);
  cursor.watch((frame) => {
    redraw("classes", ...classList(frame));
    redraw("round-story", ...roundStory(bars, frame));
    chart.draw();
  });
}
