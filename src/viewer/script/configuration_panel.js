// The whole configuration as a table, a page of processes at a time.

import { classBadge } from "viewer/classes.js";
import { button, classNames, html, redraw } from "viewer/dom.js";
import { clamp, range } from "viewer/numbers.js";
import { layouts, trace } from "viewer/trace.js";
import { foldedText, valueOf } from "viewer/values.js";
import { variablesOf } from "viewer/waiting.js";
import { waitingColumns } from "viewer/waiting_panels.js";
import { printable, stretchName } from "viewer/words.js";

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

/** @type {number | undefined} The page that the reader has turned to. Else it follows the steps. */
let chosenPage;

/**
 * @param {Frame} frame
 * @param {number} end
 */
function messagesTo({ configuration, execution }, end) {
  const queue = configuration.inChannel(end);
  return [
    ...queue
      .slice(0, MOST_MESSAGES)
      .map((message) => valueOf(execution.sends[message].body, `message-${message}`)),
    queue.length > MOST_MESSAGES && `and ${queue.length - MOST_MESSAGES} more`,
  ];
}

/**
 * @param {Frame} frame
 * @returns {Column[]}
 */
function ringColumns(frame) {
  const columns = ["left", "right"].map((port) => ({
    heading: `on the way to port ${port}`,
    kind: `channel ${port}`,
    cell: (/** @type {number} */ at) => messagesTo(frame, frame.execution.network.end(at, port)),
  }));
  const gap = (/** @type {number} */ at) => [frame.isGap(at) ? "gap" : "joined"];
  return hasGaps ? [...columns, { heading: "next edge", kind: "next edge", cell: gap }] : columns;
}

/**
 * @param {Frame} frame
 * @returns {Column[]}
 */
function graphColumns(frame) {
  const { configuration, execution } = frame;
  const { network } = execution;
  const neighbours = (/** @type {number} */ process) => {
    const entries = network.endsAt(process).map((end) => {
      const weight = network.graph?.weights?.[end >> 1];
      const name = execution.name(network.process(end ^ 1));
      return `${network.port(end)}→${name}${weight === undefined ? "" : ` (${weight})`}`;
    });
    return [foldedText(entries.join(" "), `ports-${process}`)];
  };
  const arriving = (/** @type {number} */ process) => {
    const ends = network.endsAt(process).filter((end) => configuration.inChannel(end).length > 0);
    const row = (/** @type {number} */ end) =>
      html(
        "div",
        {},
        html("span", { class: "aside" }, `port ${network.port(end)}: `),
        ...messagesTo(frame, end),
      );
    const rest = ends.length - MOST_MESSAGES;
    return [...ends.slice(0, MOST_MESSAGES).map(row), rest > 0 && `and on ${rest} more ports`];
  };
  return [
    { heading: "on the way to it", kind: "channel", cell: arriving },
    {
      heading: network.graph?.weights ? "ports (weights)" : "ports",
      kind: "ports",
      cell: neighbours,
    },
  ];
}

/**
 * @param {Frame} frame
 * @param {number[]} processes
 * @returns {Column[]}
 */
function fieldColumns({ configuration, execution }, processes) {
  const fields = (/** @type {number} */ process) => variablesOf(configuration.state(process));
  const first = execution.events.find((event) => "state" in event);
  const states = [variablesOf(first?.state), ...processes.map(fields)];
  const names = [...new Set(states.flatMap((state) => [...state.keys()]))];
  return names.slice(0, MOST_FIELDS).map((name) => ({
    heading: printable(name),
    kind: "field",
    cell: (process) => [
      fields(process).has(name) && valueOf(fields(process).get(name), `cell-${process}-${name}`),
    ],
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
        (at) =>
          configuration.output(at) !== undefined &&
          valueOf(configuration.output(at), `output-${at}`),
      ),
    ...fieldColumns(frame, processes),
    ...waitingColumns(frame),
    hasTimers() && column("timer", (at) => configuration.hasTimer(at) && "set"),
    hasAlarms &&
      column("alarms", (at) => foldedText(configuration.alarms(at).join(", "), `alarms-${at}`)),
    ...(execution.network.graph ? graphColumns(frame) : ringColumns(frame)),
  ].filter((entry) => typeof entry === "object");
}

/** @param {Frame} frame */
function drawPage(frame) {
  const { execution, configuration } = frame;
  const page = Math.floor(
    clamp(chosenPage === undefined ? frame.focus : chosenPage * PAGE, 0, execution.size - 1) / PAGE,
  );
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

  const choose = (/** @type {number | undefined} */ to) => () => {
    chosenPage = to;
    drawPage(frame);
  };
  const follows = chosenPage === undefined;
  const follow = button(
    {
      id: "page-follows",
      title: "Turn to the process that takes each step",
      "aria-pressed": String(follows),
    },
    choose(follows ? page : undefined),
    "Follow",
  );
  /** @type {(id: string, to: number, text: string) => HTMLElement} */
  const turn = (id, to, text) =>
    button({ id }, to >= 0 && to * PAGE < execution.size && choose(to), text);
  const first = execution.first + page * PAGE;
  const shown = stretchName(first, first + processes.length - 1);
  const pager = [
    follow,
    turn("page-back", page - 1, "‹"),
    shown,
    turn("page-forward", page + 1, "›"),
  ];
  redraw("pager", ...(execution.size > PAGE ? pager : []));
}

/** @param {Cursor} cursor */
export function mountConfigurationPanel(cursor) {
  cursor.watch(drawPage);
}
