// One event as a sentence.

import { html } from "viewer/dom.js";
import { NONE, endsProcess, isTimeout } from "viewer/execution.js";
import { listed, shortened, spelled } from "viewer/words.js";

/** @import {Execution} from "viewer/execution.js" */
/** @import {Send} from "viewer/trace.js" */

const MOST_NAMED = 3;

/** @type {Record<string, string>} */
const OWN_STEPS = {
  start: "starts",
  tick: "hears its alarm",
  timeout: "times out",
  early: "times out early",
};

/** @param {unknown} body */
function quoted(body) {
  return html("code", {}, shortened(spelled(body), 60));
}

/**
 * Such as "to the left", or on a graph "to p2 and p5".
 * @param {Execution} execution
 * @param {number} process
 * @param {Send["port"][]} ports
 */
function destination(execution, process, ports) {
  const { network } = execution;
  if (!network.graph) {
    return ports.length > 1 ? "both ways" : `to the ${ports[0]}`;
  }
  if (ports.length > MOST_NAMED) {
    return `on ${ports.length === network.endsAt(process).length ? "all " : ""}${ports.length} ports`;
  }
  const names = ports.map((port) =>
    execution.name(network.process(network.end(process, port) ^ 1)),
  );
  return `to ${listed(names)}`;
}

/**
 * @param {Execution} execution
 * @param {number} index
 */
function sending(execution, index) {
  const { sends } = execution.events[index];
  const ports = [...new Set(sends.map(({ port }) => port))];
  const way = destination(execution, execution.process[index], ports);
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
    return [OWN_STEPS[kind]];
  }
  const port = execution.arrivalPort(message);
  const from = execution.network.graph
    ? ` from ${execution.name(execution.sender(message))} on port ${port}`
    : ` from the ${port}`;
  const copy = kind === "duplicate" ? "a duplicate of " : "";
  return [woken ? "is woken by " : "receives ", copy, quoted(execution.sends[message].body), from];
}

/**
 * @param {Execution} execution
 * @param {number} index
 */
function timerChange({ events, previous }, index) {
  const wasSet = events[previous[index]]?.timer === true && !isTimeout(events[index]);
  return wasSet !== (events[index].timer === true) && [`${wasSet ? "cancels" : "sets"} its timer`];
}

/**
 * @param {Execution} execution
 * @param {number} index
 */
function effects(execution, index) {
  const { coins, sends, alarms, output, final, lost, decision, leader } = execution.events[index];
  const few = (/** @type {unknown[]} */ items) => shortened(listed(items.map(String)), 40);
  return [
    coins && [`draws ${few(coins)}`],
    sends.length > 0 && sending(execution, index),
    alarms && [`sets an alarm for round ${few(alarms)}`],
    timerChange(execution, index),
    output !== undefined && [final ? "decides " : "outputs ", quoted(output)],
    lost && ["loses"],
    decision === "leader" && [html("strong", {}, "becomes the leader")],
    decision === "follower" && [`follows id ${leader}`],
  ].filter((clause) => Array.isArray(clause));
}

/**
 * @param {Execution} execution
 * @param {number} index
 */
export function narrate(execution, index) {
  const { kind } = execution.events[index];
  const process = execution.nameAndId(execution.process[index]);
  const name = html("strong", {}, execution.isOnTheWay[index] ? process : `P${process.slice(1)}`);
  const overtaking =
    execution.overtakes[index] === 1 && html("em", { class: "overtaking" }, " (overtaking)");
  if (execution.isOnTheWay[index]) {
    const message = ["The message ", quoted(execution.sends[execution.received[index]].body)];
    return kind === "lose"
      ? [...message, " is lost on its way to ", name, "."]
      : [...message, " passes through ", name, ", which has crashed", overtaking, "."];
  }
  if (endsProcess(execution.events[index])) {
    return [name, kind === "crash" ? " crashes." : " stops for good."];
  }
  const done = effects(execution, index);
  const clauses = done.length > 0 ? done : [["sends nothing"]];
  return [
    name,
    " ",
    ...cause(execution, index),
    overtaking,
    ...clauses.flatMap((clause, at) => [at + 1 < clauses.length ? ", " : " and ", ...clause]),
    kind === "duplicate" ? ". The message also stays in its channel." : ".",
  ];
}
