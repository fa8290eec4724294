// The controls that step, play and scrub, and the running counts.

import { byId, html, inputById, redraw } from "viewer/dom.js";
import { percent } from "viewer/numbers.js";
import { faultStep, isFaultCutOff, trace } from "viewer/trace.js";
import { grouped } from "viewer/words.js";

/** @import {Cursor, Frame} from "viewer/cursor.js" */

const MOST_MARKS = 200;

class Player {
  #request = 0;
  #isMoving = false;
  #isHeld = false;

  /** @param {Cursor} cursor */
  constructor(cursor) {
    this.cursor = cursor;
    // Any other move takes over from playing.
    cursor.watch(() => this.#isMoving || this.stop());
    // A step redraws the panels, and a click on something that is replaced meanwhile is lost.
    addEventListener("pointerdown", ({ button, target }) => {
      const clickable = target instanceof Element && target.closest("button, summary, .node");
      this.#isHeld = button === 0 && Boolean(clickable);
    });
    for (const type of ["pointerup", "pointercancel", "blur"]) {
      addEventListener(type, () => (this.#isHeld = false));
    }
  }

  toggle() {
    const { frame } = this.cursor;
    if (this.#request) {
      this.stop();
      return;
    }
    if (frame.step === frame.execution.length) {
      this.cursor.goTo(this.#loop() ?? frame.scene.start);
    }
    byId("play").setAttribute("aria-pressed", "true");
    this.#await(performance.now());
  }

  stop() {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    byId("play").setAttribute("aria-pressed", "false");
  }

  #loop() {
    return this.cursor.frame.scene.name || trace.truncated ? undefined : trace.loop;
  }

  /** @param {number} since When the last step was due. */
  #await(since) {
    this.#request = requestAnimationFrame((now) => this.#advance(since, now));
  }

  /**
   * @param {number} since
   * @param {number} now
   */
  #advance(since, now) {
    const { frame } = this.cursor;
    const last = frame.execution.length;
    const loop = this.#loop();
    if (frame.step === last && loop === undefined) {
      this.stop();
      return;
    }
    const interval = 1000 / Number(inputById("speed").value);
    const due = Math.max(0, Math.floor((now - since) / interval));
    if (due > 0 && !this.#isHeld) {
      this.#isMoving = true;
      this.cursor.goTo((frame.step === last ? Number(loop) : frame.step) + due);
      this.#isMoving = false;
    }
    this.#await(since + due * interval);
  }
}

/** @param {Frame} frame */
function marks({ scene, execution }) {
  const fault = scene.name || isFaultCutOff ? undefined : faultStep();
  const named = scene.barriers.filter(({ event, label }) => label && event <= execution.length);
  const mark = (/** @type {number} */ step, /** @type {string} */ kind) =>
    html("i", { class: kind, style: `left: ${percent(step, execution.length)}` });
  return [
    ...named.map(({ event }) => mark(event, "")),
    ...execution.faults.slice(0, MOST_MARKS).map((event) => mark(event + 1, "cause")),
    fault !== undefined && mark(fault, "fault"),
  ];
}

/** @param {Frame} frame */
function counts({ execution, step, round }) {
  const { deliveredBy, duplicates, endedBy, passedBy, sentBy, vanishedBy } = execution;
  const duplicated = duplicates.filter((event) => event < step).length;
  const lost = endedBy[step] - passedBy[step] - (deliveredBy[step] - duplicated);
  const count = (/** @type {string} */ name, /** @type {number | string} */ value) =>
    html("span", {}, `${name} `, html("b", { "data-count": name }, grouped(value)));
  return [
    round !== undefined && count("round", round),
    count("sent", sentBy[step] - passedBy[step]),
    count("delivered", deliveredBy[step]),
    trace.faults?.lose !== undefined && count("lost", lost),
    trace.faults?.duplicate !== undefined && count("duplicated", duplicated),
    count("in flight", sentBy[step] - endedBy[step] - vanishedBy[step]),
  ];
}

/** @param {Frame} frame */
function draw(frame) {
  for (const input of [inputById("scrub"), inputById("step")]) {
    input.max = String(frame.execution.length);
    input.value = String(frame.step);
  }
  redraw("steps", grouped(frame.execution.length));
  redraw("marks", ...marks(frame));
  redraw("counts", ...counts(frame));
}

/** @param {Cursor} cursor */
export function mountTransport(cursor) {
  const player = new Player(cursor);
  byId("first").onclick = () => cursor.goTo(0);
  byId("back").onclick = () => cursor.move(-1);
  byId("play").onclick = () => player.toggle();
  byId("forward").onclick = () => cursor.move(1);
  byId("last").onclick = () => cursor.goTo(Infinity);
  byId("leap-back").onclick = () => cursor.leap(-1);
  byId("leap-forward").onclick = () => cursor.leap(1);
  byId("scrub").oninput = () => cursor.goTo(inputById("scrub").valueAsNumber);
  byId("step").onchange = () => cursor.goTo(Math.round(inputById("step").valueAsNumber || 0));
  byId("step").onfocus = () => player.stop();
  byId("step").style.width = `${String(trace.events.length).length + 2.5}ch`;
  byId("leaps").hidden = cursor.frame.execution.roundStarts.length === 0;
  cursor.watch(draw);
}
