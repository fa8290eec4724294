// The argument of the trace, whichever proof it is. Each of its parts is a stop, with a second one
// beside it where two executions are compared.

import { Execution } from "viewer/execution.js";
import { Network } from "viewer/network.js";
import { mainScene, sceneOf, stopFinders } from "viewer/scene.js";
import { embedded, layouts, trace } from "viewer/trace.js";

/** @import {Mark, Stop} from "viewer/scene.js" */
/** @typedef {Omit<Mark, "kind"> & {name: string}} NamedMark */
/** @typedef {{step: number, execution?: number, name?: string, marks?: NamedMark[]}} View */

const KINDS_OF_MARK = 3;

/** @type {{claim: string, steps: {text: string, views: View[]}[]}} */
const argument = embedded("trace-argument");

const others = (trace.argument?.executions ?? []).map(({ ring, events, loop }, index) => {
  const layout = layouts[index + 1];
  const execution = new Execution(ring, new Network(layout), events);
  return { ...sceneOf(execution, layout.gaps, loop), name: "another execution" };
});

export const { claim } = argument;

export const parts = argument.steps.map(({ text, views }, index) => {
  const names = [...new Set(views.flatMap(({ marks = [] }) => marks.map(({ name }) => name)))];
  const kindOf = (/** @type {string} */ name) => `mark mark-${names.indexOf(name) % KINDS_OF_MARK}`;
  /** @type {(view: View) => Stop & {name?: string}} */
  const stopOf = ({ step, execution, name, marks = [] }) => {
    const drawn = marks.map((mark) => ({ ...mark, kind: kindOf(mark.name) }));
    const scene = execution === undefined ? mainScene : others[execution];
    return { key: "argument", index, scene, step, name, marks: () => drawn, lasts: true };
  };
  return {
    text,
    stop: stopOf(views[0] ?? { step: 0 }),
    beside: views.length > 1 ? stopOf(views[1]) : undefined,
    legend: names.map((name) => ({ name, kind: kindOf(name) })),
  };
});

stopFinders.set("argument", (index) => parts[index]?.stop);
