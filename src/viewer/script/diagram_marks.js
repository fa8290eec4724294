// The events that a proof points at, as a band on the lifeline of each process that has some.

import { clamp } from "viewer/numbers.js";

/** @import {View} from "viewer/diagram_panel.js" */
/** @import {Execution} from "viewer/execution.js" */
/** @import {Mark} from "viewer/scene.js" */
/** @import {Sketch} from "viewer/sketch.js" */

const MARGIN = 9; // In pixels.

/**
 * By process, the first and the last of its events that are marked.
 * @param {Execution} execution
 * @param {Mark} mark
 */
function bandsOf(execution, { processes, events: [from, to] = [0, 0] }) {
  const isMarked = new Uint8Array(execution.size);
  processes.forEach(([first, end]) => isMarked.fill(1, first, end));
  /** @type {Map<number, number[]>} */
  const bands = new Map();
  for (let event = from; event < Math.min(to, execution.length); event++) {
    const process = execution.process[event];
    if (isMarked[process]) {
      bands.set(process, [bands.get(process)?.[0] ?? event, event]);
    }
  }
  return bands;
}

/**
 * @param {Sketch} sketch
 * @param {View} view
 */
export function drawMarks(sketch, { frame, clock, x, y }) {
  const width = Math.min(x.pixelsPerUnit, 3 * MARGIN);
  for (const mark of frame.marks) {
    for (const [process, ends] of bandsOf(frame.execution, mark)) {
      const [top, bottom] = ends.map((event, end) =>
        clamp(y.pixel(clock.time[event]) + (end ? MARGIN : -MARGIN), y.start - 2, y.end + 2),
      );
      const left = x.pixel(process) - width / 2;
      sketch.stroke(`band ${mark.kind}`, `M${left} ${top}h${width}V${bottom}H${left}Z`);
    }
  }
  sketch.flush();
}

/**
 * Zooms to the marked events, and says whether there are any.
 * @param {View} view
 * @param {number} widestColumn
 */
export function zoomToMarks({ frame, clock, x, y }, widestColumn) {
  const bands = frame.marks.flatMap((mark) => [...bandsOf(frame.execution, mark)]);
  const spanOf = (/** @type {number[]} */ units) => [
    units.reduce((least, unit) => Math.min(least, unit)),
    units.reduce((most, unit) => Math.max(most, unit)),
  ];
  if (bands.length > 0) {
    x.show(spanOf(bands.map(([process]) => process)), widestColumn);
    y.show(
      spanOf(bands.flatMap(([, ends]) => ends.map((event) => clock.time[event]))),
      clock.roomy,
    );
  }
  return bands.length > 0;
}
