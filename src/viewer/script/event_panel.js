// The event that has just happened: its message, its change of state and its causal past.

import { overtakenBy } from "viewer/causality.js";
import { button, html, redraw } from "viewer/dom.js";
import { NEVER, NONE } from "viewer/execution.js";
import { narrate } from "viewer/narration.js";
import { range } from "viewer/numbers.js";
import { trace } from "viewer/trace.js";
import { valueOf } from "viewer/values.js";
import { variablesOf, withoutPlace } from "viewer/waiting.js";
import { placeOf, stillWaiting } from "viewer/waiting_panels.js";
import { counted, grouped, printable } from "viewer/words.js";

/** @import {Cursor} from "viewer/cursor.js" */

const MOST_SENDS = 20;
const MOST_CULPRITS = 4;

/** @type {Record<string, string>} */
const ARRIVALS = {
  deliver: "Received on",
  duplicate: "Duplicated, and received on",
  lose: "Lost on the way to",
  pass: "Came in on",
};

/**
 * @param {Cursor} cursor
 * @param {string} id
 * @param {number} event
 */
function link(cursor, id, event) {
  return button({ id, class: "link" }, () => cursor.goToEvent(event), `step ${grouped(event + 1)}`);
}

/** @param {Cursor} cursor */
function received(cursor) {
  const { execution, event } = cursor.frame;
  const message = execution.received[event];
  if (message === NONE) {
    return [];
  }
  const overtaken = overtakenBy(execution, event);
  const heading = ARRIVALS[execution.events[event].kind];
  const verb = execution.isOnTheWay[execution.sentAt[message]] ? "passed through" : "sent by";
  return [
    html("h3", {}, `${heading} port ${execution.arrivalPort(message)}`),
    html("p", { id: "received" }, valueOf(execution.sends[message].body)),
    html(
      "p",
      { class: "aside" },
      `${verb} ${execution.nameAndId(execution.sender(message))} at `,
      link(cursor, "to-send", execution.sentAt[message]),
    ),
    overtaken.length > 0 &&
      html(
        "p",
        { id: "overtaking", class: "caution" },
        ...overtaken
          .slice(0, MOST_SENDS)
          .flatMap((older, rank) => [
            rank === 0 ? "It overtakes " : "; and ",
            valueOf(execution.sends[older].body),
            ", sent at ",
            link(cursor, `to-overtaken-${rank}`, execution.sentAt[older]),
          ]),
        overtaken.length > MOST_SENDS && `; and ${grouped(overtaken.length - MOST_SENDS)} more`,
      ),
  ];
}

/** @param {Cursor} cursor */
function stateChange(cursor) {
  const { execution, event } = cursor.frame;
  if (!("state" in execution.events[event])) {
    return [];
  }
  const before = variablesOf(execution.events[execution.previous[event]]?.state);
  const after = variablesOf(execution.events[event].state);
  const rows = [...new Set([...after.keys(), ...before.keys()])].map((name) => {
    const isChanged = JSON.stringify(before.get(name)) !== JSON.stringify(after.get(name));
    const old =
      isChanged && before.has(name) ? [html("del", {}, valueOf(before.get(name))), " → "] : [];
    return html(
      "tr",
      { class: isChanged && "changed" },
      html("th", {}, printable(name)),
      html("td", {}, ...old, after.has(name) ? valueOf(after.get(name), `field-${name}`) : "gone"),
    );
  });
  return [
    html("h3", { id: "whose" }, "State of ", execution.nameAndId(execution.process[event])),
    rows.length > 0
      ? html("table", { id: "change" }, ...rows)
      : html("p", { class: "aside" }, "no fields"),
    placeOf(cursor.frame, execution.process[event]),
  ];
}

/** @param {Cursor} cursor */
function output({ frame: { execution, event } }) {
  const value = execution.events[event].output;
  return value === undefined ? [] : [html("h3", {}, "Output"), html("p", {}, valueOf(value))];
}

/**
 * What becomes of a message.
 * @param {Cursor} cursor
 * @param {number} message
 * @param {number} rank Among the sends of its event.
 */
function fate(cursor, message, rank) {
  const { execution } = cursor.frame;
  const end = execution.endedAt[message];
  const receiver = execution.nameAndId(execution.receiver(message));
  const copies = execution.duplicates
    .filter((event) => execution.received[event] === message)
    .slice(0, MOST_SENDS)
    .flatMap((event) => ["is duplicated at ", link(cursor, `to-copy-${event}`, event), ", then "]);
  if (execution.vanishes[message]) {
    const stop = execution.crashedAt[execution.receiver(message)];
    return [
      ...copies,
      `vanishes, since ${receiver} stops at `,
      link(cursor, `to-stop-${rank}`, stop),
    ];
  }
  if (end === NEVER) {
    return [
      ...copies,
      copies.length > 0 ? "stays in flight" : `has not reached ${receiver} by the end`,
    ];
  }
  const arrives = `${execution.isOnTheWay[end] ? "passes through" : "reaches"} ${receiver}`;
  return [
    ...copies,
    `${execution.isLoss(end) ? "is lost" : arrives} at `,
    link(cursor, `to-arrival-${rank}`, end),
  ];
}

/** @param {Cursor} cursor */
function sent(cursor) {
  const { execution, event } = cursor.frame;
  const [from, to] = execution.sentBy.subarray(event, event + 2);
  const verb = execution.isOnTheWay[event] ? "Went out" : "Sent";
  return range(from, Math.min(to, from + MOST_SENDS))
    .flatMap((message) => [
      html("h3", {}, `${verb} on port ${execution.sends[message].port}`),
      html("p", {}, valueOf(execution.sends[message].body)),
      html("p", { class: "aside fate" }, ...fate(cursor, message, message - from)),
    ])
    .concat(to - from > MOST_SENDS ? html("p", {}, `and ${to - from - MOST_SENDS} more`) : []);
}

/** @param {Cursor} cursor */
function causalPast(cursor) {
  const { causes, execution, past } = cursor.frame;
  const ends = causes.length > 0 ? "this one and the faults" : "this one";
  const text =
    past &&
    `${counted(past.events, "event")}, ${ends} included, at ${grouped(past.processes)} of ` +
      counted(execution.size, "process", "processes");
  return past ? [html("h3", {}, "Causal past"), html("p", { id: "past-size" }, text)] : [];
}

/** @param {Cursor} cursor */
function failure(cursor) {
  const { execution, failing } = cursor.frame;
  if (failing === NONE) {
    return [];
  }
  return [
    html("h3", { class: "fault" }, "The next step fails"),
    html(
      "p",
      { id: "failing" },
      `${execution.nameAndId(execution.receiver(failing))} is given `,
      valueOf(execution.sends[failing].body),
      ", sent at ",
      link(cursor, "to-failing", execution.sentAt[failing]),
    ),
  ];
}

/** @param {Cursor} cursor */
function atFault(cursor) {
  const { configuration, culprits, execution } = cursor.frame;
  return [...culprits].slice(0, MOST_CULPRITS).flatMap((process) => {
    const latest = configuration.latest[process];
    const hasDecided = execution.decidedAt[process] < configuration.step;
    const [words, event] = hasDecided
      ? [" since ", execution.decidedAt[process]]
      : [", last at ", latest];
    const since = event === NONE ? [] : [words, link(cursor, `to-culprit-${process}`, event)];
    const fields = (/** @type {number} */ at) =>
      html(
        "p",
        { class: "culprit-fields" },
        html("span", { class: "aside" }, `after step ${grouped(at + 1)}: `),
        valueOf(withoutPlace(execution.events[at].state)),
      );
    return [
      html(
        "h3",
        { class: "fault" },
        trace.violation?.kind === "deadlock" ? "Waits for room" : "At fault",
      ),
      html(
        "p",
        { class: "culprit" },
        `${execution.nameAndId(process)}: ${configuration.statusText(process)}`,
        ...since,
      ),
      ...[...new Set([event, latest])]
        .filter((at) => variablesOf(execution.events[at]?.state).size > 0)
        .map(fields),
    ];
  });
}

/** @param {Cursor} cursor */
function neighbours(cursor) {
  const { execution, event, process } = cursor.frame;
  const jump = (/** @type {string} */ id, /** @type {number} */ to, /** @type {string} */ text) =>
    button({ id, class: "link" }, to !== NONE && (() => cursor.goToEvent(to)), text);
  return html(
    "p",
    { class: "spread" },
    jump("to-previous", execution.previous[event], `‹ ${execution.name(process)} before`),
    jump("to-next", execution.next[event], `${execution.name(process)} next ›`),
  );
}

/** @param {Cursor} cursor */
export function mountEventPanel(cursor) {
  cursor.watch(({ execution, event, focus, process, step, scene }) => {
    redraw("event-title", `Step ${grouped(step)}`);
    redraw(
      "event-index",
      scene.name ? `in ${scene.name}` : event !== NONE && `event ${event} of the trace`,
    );
    if (event === NONE) {
      redraw("caption", "No process has started yet.");
      const hint = "Press → to take a step, Space to play, or click an event in the diagram.";
      redraw(
        "event",
        execution.length > 0 && html("p", { class: "aside" }, hint),
        ...atFault(cursor),
      );
      return;
    }
    redraw("caption", ...narrate(execution, event));
    const ofStep = [received, stateChange, output, sent].flatMap((part) => part(cursor));
    const ofFault = [...failure(cursor), ...atFault(cursor), ...stillWaiting(cursor.frame)];
    const parts =
      trace.error || focus !== process
        ? [...ofFault, ofFault.length > 0 && html("hr"), neighbours(cursor), ...ofStep]
        : [neighbours(cursor), ...ofStep, ...ofFault];
    redraw("event", ...parts, ...causalPast(cursor));
  });
}
