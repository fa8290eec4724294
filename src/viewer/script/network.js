// Where a send goes. The table comes with the page, and need not be that of a ring.

import { printable } from "viewer/words.js";

/** @import {Point} from "viewer/sketch.js" */

/** @typedef {string | number} Port */
/** @typedef {[number, Port, number, Port]} Edge Two processes, each with its port. */

/**
 * What a graph has and a ring has not.
 * @typedef {object} GraphLayout
 * @property {string} title Such as "star of 5 with 4 edges".
 * @property {Point[]} places By process. The nearest two are about 1 apart.
 * @property {number[][]} shapes By edge, its bend and where its middle is. Empty if all are plain.
 * @property {string[]} [weights]
 * @property {string[]} [names]
 */

/** Edge e has the ends 2e and 2e + 1, so a message that leaves at an end arrives at `end ^ 1`. */
export class Network {
  /** @type {Record<Port, number>[]} By process and port. */
  #ends = [];

  /** @param {{edges: Edge[], graph?: GraphLayout}} layout */
  constructor({ edges, graph }) {
    this.edges = edges;
    this.graph = graph;
    for (let end = 0; end < 2 * edges.length; end++) {
      (this.#ends[this.process(end)] ??= {})[this.port(end)] = end;
    }
  }

  /**
   * @param {number} process
   * @param {Port} port
   */
  end(process, port) {
    return this.#ends[process]?.[port];
  }

  /**
   * On a graph they are in the order of the ports.
   * @param {number} process
   */
  endsAt(process) {
    return Object.values(this.#ends[process] ?? {});
  }

  /** @param {number} end */
  process(end) {
    return this.edges[end >> 1][end & 1 ? 2 : 0];
  }

  /** @param {number} end */
  port(end) {
    return this.edges[end >> 1][end & 1 ? 3 : 1];
  }

  /**
   * What follows the word "process".
   * @param {number} position
   */
  name(position) {
    return printable(this.graph?.names?.[position] ?? String(position));
  }
}
