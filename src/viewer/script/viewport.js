// The part of the space-time diagram that is on the screen.

import { clamp } from "viewer/numbers.js";

/** One direction of the diagram: a span of units, seen through a span of pixels. */
export class Scale {
  /** The unit at the first pixel. */
  origin = 0;
  pixelsPerUnit = 1;
  start = 0;
  end = 1;
  /** Pixels that stay free before the least unit and after the most. */
  padding = 0;

  /**
   * @param {number} least
   * @param {number} most
   * @param {number} widest The pixels for one unit that are as far as zooming goes.
   */
  constructor(least, most, widest) {
    this.least = least;
    this.most = most;
    this.widest = widest;
  }

  /** The pixels for one unit at which all of them show. */
  get fitting() {
    return Math.max(this.end - this.start - 2 * this.padding, 1) / (this.most - this.least);
  }

  /** The unit at the last pixel. */
  get limit() {
    return this.unit(this.end);
  }

  /** @param {number} unit */
  pixel(unit) {
    return this.start + (unit - this.origin) * this.pixelsPerUnit;
  }

  /** @param {number} pixel */
  unit(pixel) {
    return this.origin + (pixel - this.start) / this.pixelsPerUnit;
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  resize(start, end) {
    const wasFitting = this.pixelsPerUnit === this.fitting;
    this.start = start;
    this.end = Math.max(end, start + 1);
    this.zoomTo(wasFitting ? 0 : this.pixelsPerUnit, start);
  }

  /**
   * @param {number} pixelsPerUnit
   * @param {number} anchor The pixel whose unit stays where it is.
   */
  zoomTo(pixelsPerUnit, anchor = (this.start + this.end) / 2) {
    const unit = this.unit(anchor);
    this.pixelsPerUnit = clamp(pixelsPerUnit, this.fitting, this.widest);
    this.pan(anchor - this.pixel(unit));
  }

  /**
   * Brings a span of units to the middle, with one to spare at each end.
   * @param {number[]} span
   * @param {number} most The most pixels for one unit, unless all units fit with more.
   */
  show([from, to], most) {
    this.zoomTo(Math.min((this.end - this.start - 2 * this.padding) / (to - from + 2), most));
    this.pan((this.start + this.end) / 2 - this.pixel((from + to) / 2));
  }

  /** @param {number} pixels */
  pan(pixels) {
    const shown = (this.end - this.start) / this.pixelsPerUnit;
    const free = this.padding / this.pixelsPerUnit;
    this.origin = clamp(
      this.origin - pixels / this.pixelsPerUnit,
      this.least - free,
      this.most + free - shown,
    );
  }

  /**
   * Brings a unit to the middle if it is near an end, or out of sight.
   * @param {number} unit
   */
  reveal(unit) {
    const margin = 0.12 * (this.end - this.start);
    if (this.pixel(unit) < this.start + margin || this.pixel(unit) > this.end - margin) {
      this.pan((this.start + this.end) / 2 - this.pixel(unit));
    }
  }
}
