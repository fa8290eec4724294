// The space-time diagram: a column for each process, with time running down.

import { clockOf, defaultAxis } from "viewer/clock.js";
import {
  MOST_ARROWS,
  drawExecution,
  placeOf,
  pointOf,
  visibleEvents,
} from "viewer/diagram_events.js";
import { axes, drawBackground, labelBarriers } from "viewer/diagram_frame.js";
import { drawMarks, zoomToMarks } from "viewer/diagram_marks.js";
import { byId, inputById, redraw } from "viewer/dom.js";
import { NONE } from "viewer/execution.js";
import { bindGestures } from "viewer/gestures.js";
import { Sketch, labelSize, watchSize } from "viewer/sketch.js";
import { Scale } from "viewer/viewport.js";

/** @import {Clock} from "viewer/clock.js" */
/** @import {Cursor, Frame} from "viewer/cursor.js" */
/** @import {Point} from "viewer/sketch.js" */
/** @typedef {{frame: Frame, clock: Clock, x: Scale, y: Scale}} View */

// All in pixels.
const READABLE_COLUMN = 12;
const ROOMY_COLUMN = 56;
const CLICK_REACH = 24;

// More dashed arrows than this are slow to paint, and look no different from solid ones.
const MOST_DASHED = 64;

/**
 * Brings the current event into sight, or else the process that is at fault.
 * @param {View} view
 */
function reveal({ frame, clock, x, y }) {
  const { configuration, event, execution, failing, focus, process } = frame;
  const isBystander = focus !== process;
  x.reveal(isBystander ? focus : (placeOf(execution, event) ?? 0));
  const time = clock.time[isBystander ? configuration.latest[focus] : event];
  y.reveal(failing === NONE ? (time ?? 0) : clock.end);
}

class Diagram {
  /** @type {View | undefined} Undefined until the panel has a size. */
  view;
  /** @type {{view: View, axis: string} | undefined} Of the trace's own execution, during another. */
  #left;

  /** The stop and the size for which it has last zoomed to the marks. */
  #framed = "";

  /**
   * @param {Cursor} cursor
   * @param {string} id
   */
  constructor(cursor, id) {
    this.cursor = cursor;
    this.id = id;
    this.size = watchSize(byId(`${id}-frame`), () => (this.view ? this.follow() : this.reset()));
  }

  /** Shows the whole execution if it is legible or makes an overview, and else a close-up. */
  reset() {
    const { frame } = this.cursor;
    const clock = clockOf(frame.scene, inputById("axis").value);
    const x = new Scale(-0.5, frame.execution.size - 0.5, 4 * ROOMY_COLUMN);
    const y = new Scale(clock.start - 0.3, clock.end, 5 * clock.roomy);
    y.padding = 12;
    this.view = { frame, clock, x, y };
    this.#framed = "";
    this.#layOut(this.view);
    const isWide = x.fitting < READABLE_COLUMN;
    const isOverview = isWide && !frame.isAtFault && frame.execution.length <= 2 * MOST_ARROWS;
    x.zoomTo(isWide && !isOverview ? 0.7 * ROOMY_COLUMN : 0, x.start);
    y.zoomTo(isOverview || y.fitting > clock.roomy / 3 ? 0 : 0.7 * clock.roomy, y.start);
    this.follow();
  }

  /** @param {View} view */
  #layOut({ frame, clock, x, y }) {
    const letter = labelSize();
    const longest = Math.min(clock.label(clock.end - 1).length, 22);
    x.resize(8 + 0.62 * letter * longest, this.size.width - 4);
    y.resize((frame.classes ? 4.1 : 2.8) * letter, this.size.height);
  }

  follow() {
    const { frame } = this.cursor;
    if (this.view?.frame.scene === frame.scene) {
      this.view.frame = frame;
      this.#layOut(this.view);
      const { stop } = frame;
      const framed = [stop?.key, stop?.index, this.size.width, this.size.height].join();
      if (framed === this.#framed || !zoomToMarks(this.view, ROOMY_COLUMN)) {
        reveal(this.view);
      }
      this.#framed = framed;
      this.#draw(this.view);
    } else if (this.#left?.view.frame.scene === frame.scene) {
      const isSamePlace = this.#left.view.frame === frame;
      this.view = this.#left.view;
      inputById("axis").value = this.#left.axis;
      this.#left = undefined;
      this.#layOut(this.view);
      if (isSamePlace) {
        this.#draw(this.view);
      } else {
        this.follow();
      }
    } else if (this.view) {
      if (!this.view.frame.scene.name) {
        this.#left = { view: this.view, axis: inputById("axis").value };
      }
      this.reset();
    }
  }

  /** @param {(view: View) => void} change */
  adjust(change) {
    if (this.view) {
      change(this.view);
      this.#draw(this.view);
    }
  }

  /**
   * @param {Point} factors
   * @param {Point} [anchor] By default the current event if it is in sight, or else the middle.
   */
  zoom(factors, anchor) {
    this.adjust((view) => {
      const point = anchor ?? pointOf(view, view.frame.event);
      [view.x, view.y].forEach((scale, axis) => {
        const isInSight = point[axis] >= scale.start && point[axis] <= scale.end;
        scale.zoomTo(scale.pixelsPerUnit * factors[axis], isInSight ? point[axis] : undefined);
      });
    });
  }

  closeUp() {
    this.view?.x.zoomTo(ROOMY_COLUMN);
    this.view?.y.zoomTo(1.3 * this.view.clock.roomy);
    this.follow();
  }

  /** @param {Point} point */
  click([x, y]) {
    const view = /** @type {View} */ (this.view);
    let nearest = { event: NONE, distance: CLICK_REACH };
    for (const event of visibleEvents(view)) {
      const point = pointOf(view, event);
      const distance = Math.hypot(point[0] - x, point[1] - y);
      nearest = distance < nearest.distance ? { event, distance } : nearest;
    }
    this.cursor.goToEvent(nearest.event, true);
  }

  /** @param {View} view */
  #draw(view) {
    const { x, y } = view;
    const sketch = new Sketch({ left: x.start, right: x.end, top: y.start, bottom: y.end });
    drawBackground(sketch, view);
    drawMarks(sketch, view);
    const { stride, flying } = drawExecution(sketch, view);
    labelBarriers(sketch, view);
    redraw(this.id, ...sketch.finish(), ...axes(view, sketch.letter));
    const isDense = x.pixelsPerUnit < READABLE_COLUMN;
    const hint = isDense && "an overview: press Here for a close-up";
    const remark = stride > 1 ? `1 arrow in ${stride} is drawn: zoom in for all` : hint;
    byId(this.id).nextElementSibling?.replaceChildren(remark || "");
    byId(this.id).classList.toggle("dense", isDense || flying > MOST_DASHED);
  }
}

/**
 * All diagrams share the choice of axis and the buttons that zoom.
 * @param {Cursor} cursor
 * @param {string} prefix Of the ids of its elements.
 */
export function mountDiagram(cursor, prefix = "") {
  const diagram = new Diagram(cursor, `${prefix}diagram`);
  byId("axis").addEventListener("change", () => diagram.reset());
  byId("zoom-in").addEventListener("click", () => diagram.zoom([1.5, 1.5]));
  byId("zoom-out").addEventListener("click", () => diagram.zoom([1 / 1.5, 1 / 1.5]));
  byId("zoom-all").addEventListener("click", () => diagram.zoom([0, 0]));
  byId("zoom-here").addEventListener("click", () => diagram.closeUp());
  bindGestures(byId(`${prefix}diagram-frame`), {
    pan: (by) => diagram.adjust(({ x, y }) => [x, y].forEach((scale, at) => scale.pan(by[at]))),
    zoom: (factors, anchor) => diagram.zoom(factors, anchor),
    click: (point) => diagram.click(point),
  });
  cursor.watch(() => diagram.follow());
}

/** @param {Cursor} cursor */
export function mountDiagramPanel(cursor) {
  if (cursor.frame.execution.roundStarts.length === 0) {
    byId("by-rounds").remove();
  }
  inputById("axis").value = defaultAxis(cursor.frame.scene);
  byId("past").onclick = () => cursor.showPast(!cursor.frame.showsPast);
  cursor.watch((frame) => byId("past").setAttribute("aria-pressed", String(frame.showsPast)));
  mountDiagram(cursor);
}
