// Drawing in SVG. Strokes of one kind share a path, so that thousands of them stay quick.

import { svg } from "viewer/dom.js";

/** @import {Attributes} from "viewer/dom.js" */
/** @typedef {[number, number]} Point */
/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */

/** The size of a label's letters, in pixels. It follows the page's font. */
export function labelSize() {
  return 0.85 * parseFloat(getComputedStyle(document.documentElement).fontSize);
}

/** @param {Point} point */
export function coordinates([x, y]) {
  return `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;
}

/** @param {Point[]} points */
export function polyline(...points) {
  return `M${points.map(coordinates).join("L")}`;
}

/**
 * @param {Point} centre
 * @param {number} radius
 */
export function disc([x, y], radius) {
  const half = `a${radius} ${radius} 0 1 1`;
  return `M${coordinates([x - radius, y])}${half} ${2 * radius} 0${half} ${-2 * radius} 0`;
}

/**
 * @param {Point} centre
 * @param {number} radius
 */
export function star([x, y], radius) {
  const corners = Array.from({ length: 10 }, (_, at) => {
    const reach = at % 2 === 0 ? radius : 0.45 * radius;
    const angle = (at * Math.PI) / 5;
    return /** @type {Point} */ ([x + reach * Math.sin(angle), y - reach * Math.cos(angle)]);
  });
  return `${polyline(...corners)}Z`;
}

/**
 * @param {Point} centre
 * @param {number} arm
 */
export function cross([x, y], arm) {
  return (
    polyline([x - arm, y - arm], [x + arm, y + arm]) +
    polyline([x - arm, y + arm], [x + arm, y - arm])
  );
}

/**
 * A clock's face and hands.
 * @param {Point} centre
 * @param {number} radius
 */
export function dial([x, y], radius) {
  return disc([x, y], radius) + polyline([x, y - 0.7 * radius], [x, y], [x + 0.55 * radius, y]);
}

/**
 * @param {Point} tail Any point behind the tip.
 * @param {Point} tip
 * @param {number} length
 * @param {number} width
 */
export function arrowhead(tail, tip, length, width = 0.7 * length) {
  const angle = Math.atan2(tip[1] - tail[1], tip[0] - tail[0]);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [x, y] = [tip[0] - length * cos, tip[1] - length * sin];
  const [dx, dy] = [(-width * sin) / 2, (width * cos) / 2];
  return `${polyline(tip, [x + dx, y + dy], [x - dx, y - dy])}Z`;
}

export class Sketch {
  /** @type {Map<string, string[]>} */
  #strokes = new Map();
  /** @type {SVGElement[]} */
  #elements = [];
  /** @type {Box[]} */
  #taken = [];
  letter = labelSize();

  /** @param {Box} bounds Labels stay inside. */
  constructor(bounds) {
    this.bounds = bounds;
  }

  /**
   * @param {string} kind The path's class.
   * @param {string} path
   */
  stroke(kind, path) {
    const paths = this.#strokes.get(kind) ?? [];
    paths.push(path);
    this.#strokes.set(kind, paths);
  }

  /** @param {SVGElement} element Goes above all that was drawn before. */
  add(element) {
    this.flush();
    this.#elements.push(element);
  }

  /** Puts later strokes above those drawn so far. */
  flush() {
    for (const [kind, paths] of this.#strokes) {
      this.#elements.push(svg("path", { class: kind, d: paths.join("") }));
    }
    this.#strokes.clear();
  }

  /**
   * Keeps labels off a square.
   * @param {Point} centre
   * @param {number} reach
   */
  reserve([x, y], reach) {
    this.#taken.push({ left: x - reach, right: x + reach, top: y - reach, bottom: y + reach });
  }

  /**
   * Writes lines of text beside a point if they cover no other label, and says whether it did.
   * @param {string[]} lines
   * @param {Point} point
   * @param {Point} away A unit vector from the point to the text, or zero to centre it.
   * @param {Attributes} attributes
   */
  label(lines, [x, y], away, attributes) {
    const halfWidth = 0.31 * this.letter * Math.max(...lines.map((line) => line.length));
    const halfHeight = 0.55 * this.letter * lines.length;
    const push = (/** @type {number} */ part) => Math.max(-1, Math.min(1, 1.6 * part));
    const centre = x + push(away[0]) * halfWidth;
    const top = y + (push(away[1]) - 1) * halfHeight;
    const [left, right] = [centre - halfWidth, centre + halfWidth];
    const box = { left, right, top, bottom: top + 2 * halfHeight };
    if (!this.claim(box)) {
      return false;
    }
    lines.forEach((line, row) => {
      this.add(
        svg("text", { ...attributes, x: centre, y: top + (row + 0.5) * 1.1 * this.letter }, line),
      );
    });
    return true;
  }

  /**
   * Keeps labels off the box if none covers it yet, and says whether it did.
   * @param {Box} box
   */
  claim(box) {
    return this.#isFree(box) && this.#taken.push(box) > 0;
  }

  /** @param {Box} box */
  #isFree({ left, right, top, bottom }) {
    const { bounds } = this;
    return (
      left >= bounds.left &&
      right <= bounds.right &&
      top >= bounds.top &&
      bottom <= bounds.bottom &&
      !this.#taken.some(
        (box) => left < box.right && right > box.left && top < box.bottom && bottom > box.top,
      )
    );
  }

  finish() {
    this.flush();
    return this.#elements;
  }
}

/**
 * Calls `draw` whenever an element gets a new size, and returns that size, kept current.
 * @param {Element} element
 * @param {() => void} draw
 */
export function watchSize(element, draw) {
  const size = { width: 0, height: 0 };
  new ResizeObserver(([{ contentRect }]) => {
    Object.assign(size, { width: contentRect.width, height: contentRect.height });
    draw();
  }).observe(element);
  return size;
}
