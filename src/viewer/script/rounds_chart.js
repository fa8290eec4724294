// A bar for the messages of each active round, and a line for the size of its smallest class.

import { byId, redraw } from "viewer/dom.js";
import { clamp, roundStride } from "viewer/numbers.js";
import { Sketch, watchSize } from "viewer/sketch.js";
import { grouped } from "viewer/words.js";

/** @import {Cursor} from "viewer/cursor.js" */
/** @import {Count} from "viewer/trace.js" */

/**
 * An active round.
 * @typedef {object} Bar
 * @property {number} index
 * @property {Count} round
 * @property {number} sent
 * @property {number} [smallest] The size of its smallest class, if the trace tells.
 * @property {number} start Its first event.
 * @property {number} end The event after its last.
 */

// In pixels.
const NARROWEST_BAR = 12;
const WIDEST_BAR = 56;

const MOST_ON_A_LINEAR_SCALE = 32;

export class RoundsChart {
  /**
   * @param {Cursor} cursor
   * @param {Bar[]} bars
   */
  constructor(cursor, bars) {
    this.cursor = cursor;
    this.bars = bars;
    this.most = bars.reduce((most, bar) => Math.max(most, bar.sent, bar.smallest ?? 0), 1);
    this.isLogarithmic = this.most > MOST_ON_A_LINEAR_SCALE;
    this.left = 14 + 9 * grouped(this.most).length;
    const frame = byId("rounds-frame");
    this.size = watchSize(frame, () => this.draw());
    frame.onclick = ({ clientX }) => this.#click(clientX - frame.getBoundingClientRect().left);
    byId("log-scale").hidden = !this.isLogarithmic;
  }

  get #pitch() {
    return clamp((this.size.width - this.left - 8) / this.bars.length, NARROWEST_BAR, WIDEST_BAR);
  }

  /** The bars that fit, around the cursor. They move on by half a chart at a time. */
  #shown() {
    const { step } = this.cursor.frame;
    const room = Math.max(Math.round((this.size.width - this.left - 8) / this.#pitch), 2);
    const current = this.bars.findLastIndex(({ start }) => start < step);
    const half = Math.floor(room / 2);
    const from = clamp(half * Math.floor(current / half - 0.5), 0, this.bars.length - room);
    return this.bars.slice(from, from + room);
  }

  /** @param {number} x */
  #click(x) {
    const bar = this.#shown()[Math.floor((x - this.left) / this.#pitch)];
    if (bar) {
      this.cursor.goTo(bar.end);
    }
  }

  /**
   * @param {number} count
   * @param {number} letter
   */
  #heightOf(count, letter) {
    const scaled = (/** @type {number} */ value) =>
      this.isLogarithmic && value > 0 ? 1 + Math.log2(value) : value;
    const floor = this.size.height - 1.6 * letter;
    return floor - (scaled(count) / scaled(this.most)) * (floor - 1.4 * letter);
  }

  draw() {
    const { left, most, size } = this;
    const { step } = this.cursor.frame;
    const [shown, pitch] = [this.#shown(), this.#pitch];
    if (shown.length === 0) {
      return;
    }
    const sketch = new Sketch({ left: 0, top: 0, right: size.width, bottom: size.height });
    const heightOf = (/** @type {number} */ count) => this.#heightOf(count, sketch.letter);
    const edgeOf = (/** @type {Bar} */ bar) => left + (bar.index - shown[0].index) * pitch;
    const floor = heightOf(0);
    for (const bar of shown) {
      const tense = bar.start >= step ? "future" : bar.end < step ? "done" : "current";
      const x = edgeOf(bar) + 0.15 * pitch;
      sketch.stroke(
        `column ${tense}`,
        `M${x} ${floor}V${heightOf(bar.sent)}h${0.7 * pitch}V${floor}Z`,
      );
    }
    sketch.flush();
    shown
      .filter((bar) => bar.smallest)
      .forEach((bar, at) => {
        const corner = `${edgeOf(bar)} ${heightOf(Number(bar.smallest))}`;
        sketch.stroke("class-size", `${at === 0 ? "M" : "L"}${corner}h${pitch}`);
      });
    for (const count of this.isLogarithmic
      ? [most, 1, roundStride(Math.sqrt(most) / 2)]
      : [most, 0]) {
      sketch.label([grouped(count)], [left - 6, heightOf(count)], [-1, 0], { class: "position" });
    }
    const every = roundStride(
      (0.7 * sketch.letter * (grouped(this.bars.length).length + 1)) / pitch,
    );
    for (const bar of shown.filter(({ index }) => index % every === 0)) {
      const middle = edgeOf(bar) + pitch / 2;
      sketch.label([grouped(bar.index)], [middle, floor + 3], [0, 1], { class: "position" });
      if (every === 1) {
        sketch.label([grouped(bar.sent)], [middle, heightOf(bar.sent) - 2], [0, -1], {});
      }
    }
    redraw("rounds", ...sketch.finish());
  }
}
