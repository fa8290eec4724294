// The classes in force, and the messages of each active round against its smallest class.

import { classBadge, classesIn, membersOf } from "viewer/classes.js";
import { byId, html, redraw } from "viewer/dom.js";
import { RoundsChart } from "viewer/rounds_chart.js";
import { mainScene } from "viewer/scene.js";
import { trace } from "viewer/trace.js";
import { counted, grouped } from "viewer/words.js";

/** @import {Cursor, Frame} from "viewer/cursor.js" */
/** @import {Classes} from "viewer/trace.js" */
/** @import {Bar} from "viewer/rounds_chart.js" */

const MOST_CLASSES = 32;
const MOST_MEMBERS = 8;

/** @param {Classes} classes */
function smallestClass(classes) {
  const sizes = [...membersOf(classes.of).values()].map((members) => members.length);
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
      const smallest = stated.get(round) ?? sizes.get(/** @type {Classes} */ (classesIn(round)));
      const sent = sentBy[end] - sentBy[start];
      return { index: rank + 1, round, smallest, sent, start, end };
    });
}

/** @param {Frame} frame */
function classList({ classes, execution }) {
  if (!classes) {
    return [html("p", { class: "aside" }, "The trace does not list the classes.")];
  }
  const members = [...membersOf(classes.of)].sort(([one], [other]) => one - other);
  const meaning =
    classes.radius === undefined
      ? "Processes of one class are equivalent"
      : `Processes of one class have order-equivalent ${classes.radius}-neighbourhoods`;
  const rows = members.slice(0, MOST_CLASSES).map(([number, positions]) => {
    const names = positions.slice(0, MOST_MEMBERS).map((position) => execution.name(position));
    const rest = positions.length > MOST_MEMBERS ? ` … (${grouped(positions.length)})` : "";
    return html("li", {}, classBadge(number), ` ${names.join(" ")}${rest}`);
  });
  const summary =
    members.length === 1
      ? "all are in one class"
      : `${grouped(members.length)} classes, the smallest with ${counted(smallestClass(classes), "member")}`;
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
  const sent = `${counted(execution.sentBy[step], "message")} so far`;
  return [
    bar &&
      `Active round ${grouped(bar.index)} (round ${grouped(bar.round)}) has ` +
        counted(bar.sent, "message") +
        (bar.smallest ? `, and its smallest class ${counted(bar.smallest, "member")}. ` : ". "),
    trace.bound === undefined
      ? `${sent}.`
      : `${sent}, against the ring's lower bound of ${grouped(trace.bound)}.`,
  ];
}

/** @param {Cursor} cursor */
export function mountClassesPanel(cursor) {
  byId("lemma").hidden = false;
  const bars = activeRounds();
  const chart = new RoundsChart(cursor, bars);
  /** @type {Classes | undefined | null} */
  let listed = null;
  cursor.watch((frame) => {
    if (frame.classes !== listed) {
      listed = frame.classes;
      redraw("classes", ...classList(frame));
    }
    redraw("round-story", ...roundStory(bars, frame));
    chart.draw();
  });
}
