// The whole configuration as a table, a page of processes at a time.

import { classBadge } from "viewer/classes.js";
import { button, classNames, html, redraw } from "viewer/dom.js";
import { range } from "viewer/numbers.js";
import { layouts, trace } from "viewer/trace.js";
import { fieldsOf, printable, shortened, spelled, stretchName } from "viewer/words.js";

/** @import {Cursor, Frame} from "viewer/cursor.js" */
/** @import {Child} from "viewer/dom.js" */
/** @typedef {{heading: string, kind: string, cell: (process: number) => Child[]}} Column */

const PAGE = 16;
const MOST_FIELDS = 40;
const MOST_MESSAGES = 8;
const hasGaps = layouts[0].gaps.length > 0;
const hasAlarms = trace.events.some((event) => event.alarms);
const hasTimers = () => trace.events.some((event) => event.timer);
const hasOutputs = () => trace.events.some((event) => "output" in event);

/** @param {unknown} value */
function valueOf(value) {
  const text = spelled(value);
  return html("code", { title: text.length > 80 && shortened(text, 2000) }, shortened(text, 80));
}

/**
 * @param {Frame} frame
 * @param {string} port
 * @returns {Column}
 */
function channelColumn({ configuration, execution }, port) {
  const cell = (/** @type {number} */ process) => {
    const queue = configuration.arriving(process, port);
    return [
      ...queue.slice(0, MOST_MESSAGES).map((message) => valueOf(execution.sends[message].body)),
      queue.length > MOST_MESSAGES && `and ${queue.length - MOST_MESSAGES} more`,
    ];
  };
  return { heading: `on the way to port ${port}`, kind: `channel ${port}`, cell };
}

/**
 * @param {Frame} frame
 * @param {number[]} processes
 * @returns {Column[]}
 */
function fieldColumns({ configuration, execution }, processes) {
  const fields = (/** @type {number} */ process) => fieldsOf(configuration.state(process));
  const first = execution.events.find((event) => "state" in event);
  const states = [fieldsOf(first?.state), ...processes.map(fields)];
  const names = [...new Set(states.flatMap((state) => [...state.keys()]))];
  return names.slice(0, MOST_FIELDS).map((name) => ({
    heading: printable(name),
    kind: "field",
    cell: (process) => [fields(process).has(name) && valueOf(fields(process).get(name))],
  }));
}

/**
 * @param {Frame} frame
 * @param {number[]} processes
 */
function columnsOf(frame, processes) {
  const { classes, configuration, culprits, execution } = frame;
  /** @type {(heading: string, cell: (process: number) => Child) => Column} */
  const column = (heading, cell) => ({ heading, kind: heading, cell: (at) => [cell(at)] });
  return [
    column("process", (at) => execution.name(at) + (culprits.has(at) ? " ✗" : "")),
    column("id", (at) => String(execution.ids[at])),
    classes && column("class", (at) => classBadge(classes.of[at])),
    execution.swapped.size > 0 && column("ports", (at) => execution.swapped.has(at) && "swapped"),
    column("status", (at) => configuration.statusText(at)),
    execution.inputs && column("input", (at) => valueOf(execution.inputs?.[at])),
    hasOutputs() &&
      column(
        "output",
        (at) => configuration.output(at) !== undefined && valueOf(configuration.output(at)),
      ),
    ...fieldColumns(frame, processes),
    hasTimers() && column("timer", (at) => configuration.hasTimer(at) && "set"),
    hasAlarms && column("alarms", (at) => shortened(configuration.alarms(at).join(", "), 80)),
    channelColumn(frame, "left"),
    channelColumn(frame, "right"),
    hasGaps && column("next edge", (at) => (frame.isGap(at) ? "gap" : "joined")),
  ].filter((entry) => typeof entry === "object");
}

/**
 * @param {Frame} frame
 * @param {number} page
 */
function drawPage(frame, page) {
  const { execution, configuration } = frame;
  const processes = range(page * PAGE, Math.min((page + 1) * PAGE, execution.size));
  const columns = columnsOf(frame, processes);
  const rows = processes.map((process) => {
    const looks = classNames({
      [configuration.status(process)]: true,
      current: process === frame.actor,
      culprit: frame.culprits.has(process),
    });
    const cells = columns.map(({ kind, cell }) => html("td", { class: kind }, ...cell(process)));
    return html("tr", { class: looks }, ...cells);
  });
  const headings = columns.map(({ heading, kind }) => html("th", { class: kind }, heading));
  redraw(
    "configuration",
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", {}, ...rows),
  );

  /** @type {(id: string, to: number, text: string) => HTMLElement} */
  const turn = (id, to, text) =>
    button({ id }, to >= 0 && to * PAGE < execution.size && (() => drawPage(frame, to)), text);
  const first = execution.first + page * PAGE;
  const shown = stretchName(first, first + processes.length - 1);
  const pager = [turn("page-back", page - 1, "‹"), shown, turn("page-forward", page + 1, "›")];
  redraw("pager", ...(execution.size > PAGE ? pager : []));
}

/** @param {Cursor} cursor */
export function mountConfigurationPanel(cursor) {
  cursor.watch((frame) => drawPage(frame, Math.floor(Math.max(frame.process, 0) / PAGE)));
}
