// Where a send goes. The table comes with the page, and need not be that of a ring.

/** @typedef {string | number} Port */
/** @typedef {[number, Port, number, Port]} Edge Two processes, each with its port. */

/** Edge e has the ends 2e and 2e + 1, so a message that leaves at an end arrives at `end ^ 1`. */
export class Network {
  /** @type {Record<Port, number>[]} By process and port. */
  #ends = [];

  /** @param {Edge[]} edges */
  constructor(edges) {
    this.edges = edges;
    for (let end = 0; end < 2 * edges.length; end++) {
      (this.#ends[this.process(end)] ??= {})[this.port(end)] = end;
    }
  }

  /**
   * @param {number} process
   * @param {Port} port
   */
  end(process, port) {
    return this.#ends[process][port];
  }

  /** @param {number} end */
  process(end) {
    return this.edges[end >> 1][end & 1 ? 2 : 0];
  }

  /** @param {number} end */
  port(end) {
    return this.edges[end >> 1][end & 1 ? 3 : 1];
  }
}
