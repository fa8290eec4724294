// One event as a sentence.

import { html } from "viewer/dom.js";
import { NONE } from "viewer/execution.js";
import { listed, shortened, spelled } from "viewer/words.js";

/** @import {Execution} from "viewer/execution.js" */
/** @import {Send, TraceEvent} from "viewer/trace.js" */

/** @param {unknown} body */
function quoted(body) {
  return html("code", {}, shortened(spelled(body), 60));
}

/** @param {Send[]} sends */
function sending(sends) {
  const ports = [...new Set(sends.map(({ port }) => port))];
  const way = ports.length > 1 ? "both ways" : `to the ${ports[0]}`;
  const isOneBody =
    sends.length === ports.length &&
    sends.every(({ body }) => spelled(body) === spelled(sends[0].body));
  return ["sends ", isOneBody ? quoted(sends[0].body) : `${sends.length} messages`, ` ${way}`];
}

/**
 * @param {Execution} execution
 * @param {number} index
 */
function cause(execution, index) {
  const { kind, woken } = execution.events[index];
  const message = execution.received[index];
  if (message === NONE) {
    return [kind === "start" ? "starts" : "hears its alarm"];
  }
  const from = ` from the ${execution.arrivalPort(message)}`;
  return [woken ? "is woken by " : "receives ", quoted(execution.sends[message].body), from];
}

/** @param {TraceEvent} event */
function effects({ coins, sends, alarms, decision, leader }) {
  const few = (/** @type {unknown[]} */ items) => shortened(listed(items.map(String)), 40);
  return [
    coins && [`draws ${few(coins)}`],
    sends.length > 0 && sending(sends),
    alarms && [`sets an alarm for round ${few(alarms)}`],
    decision === "leader" && [html("strong", {}, "becomes the leader")],
    decision === "follower" && [`follows id ${leader}`],
  ].filter((clause) => Array.isArray(clause));
}

/**
 * @param {Execution} execution
 * @param {number} index
 */
export function narrate(execution, index) {
  const done = effects(execution.events[index]);
  const clauses = done.length > 0 ? done : [["sends nothing"]];
  return [
    html("strong", {}, execution.nameAndId(execution.process[index])),
    " ",
    ...cause(execution, index),
    ...clauses.flatMap((clause, at) => [at + 1 < clauses.length ? ", " : " and ", ...clause]),
    ".",
  ];
}
