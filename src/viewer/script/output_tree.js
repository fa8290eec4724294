// The tree that the outputs describe: each is the port to a parent, or a list of the ports in the
// tree. drawing/output_tree.cpp has the same rule for figures.

import { Configuration } from "viewer/configuration.js";
import { range } from "viewer/numbers.js";

/** @import {Execution} from "viewer/execution.js" */

/** @type {WeakMap<Execution, boolean>} */
const describesTree = new WeakMap();

/**
 * None for what marks a root, such as "root", none or -1.
 * @param {unknown} output
 * @returns {unknown[]}
 */
function portsIn(output) {
  if (Array.isArray(output)) {
    return output;
  }
  return typeof output === "boolean" || (typeof output === "number" && output >= 0) ? [output] : [];
}

/** @param {number[]} parents By process. It is negative for one that has none. */
function hasCycle(parents) {
  const walks = parents.map(() => -1);
  return parents.some((_, start) => {
    let at = start;
    for (; at >= 0 && walks[at] < 0; at = parents[at]) {
      walks[at] = start;
    }
    return walks[at] === start;
  });
}

/**
 * Colours and distances are small numbers too. But where all give a number, read as ports they
 * make a cycle.
 * @param {Execution} execution
 */
function lastOutputsArePorts(execution) {
  const { network, events } = execution;
  const last = new Configuration(execution, execution.length);
  const outputs = range(0, execution.size).map((process) => last.output(process));
  const fit = outputs.every((output, process) => {
    const ports = portsIn(output);
    const isPort = (/** @type {unknown} */ port) =>
      typeof port === "number" && network.end(process, port) !== undefined;
    return ports.every(isPort) && new Set(ports).size === ports.length;
  });
  if (!fit || outputs.every((output) => portsIn(output).length === 0)) {
    return false;
  }
  const isNumber = (/** @type {unknown} */ output) => typeof output === "number" && output >= 0;
  if (outputs.some((output) => output !== undefined && !isNumber(output))) {
    return true;
  }
  const parents = outputs.map((port, process) =>
    port === undefined ? -1 : network.process(network.end(process, Number(port)) ^ 1),
  );
  const roots = parents.filter((parent) => parent < 0).length;
  return !hasCycle(parents) && (roots === 1 || !events.some((event) => event.final));
}

/**
 * The ends of edges that the outputs name.
 * @param {Configuration} configuration
 */
export function treeEnds(configuration) {
  const { execution } = configuration;
  if (!describesTree.has(execution)) {
    describesTree.set(execution, lastOutputsArePorts(execution));
  }
  return range(0, describesTree.get(execution) ? execution.size : 0).flatMap((process) => {
    const output = configuration.output(process);
    return portsIn(output)
      .map((port) => execution.network.end(process, Number(port)))
      .filter((end) => end !== undefined)
      .map((end) => ({ end, leadsToParent: !Array.isArray(output) }));
  });
}
