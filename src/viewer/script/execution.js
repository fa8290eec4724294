import { modulo } from "viewer/numbers.js";

/** @import {Trace, TraceEvent} from "viewer/trace.js" */

export const NONE = -1;
export const NEVER = 2 ** 31 - 1;

/**
 * Events on a ring, indexed in flat arrays: a pass over one is quick enough to make at every step.
 * Processes and messages count from 0 here, also where the ring is a line cut from a larger one.
 */
export class Execution {
  /**
   * @param {Trace["ring"]} ring
   * @param {TraceEvent[]} events
   * @param {{first: number, length: number}} line
   */
  constructor(ring, events, line = { first: 0, length: ring.ids.length }) {
    this.events = events;
    this.length = events.length;
    this.first = line.first;
    this.size = line.length;
    this.ids = ring.ids.slice(line.first, line.first + line.length);
    this.swapped = new Set(ring.swapped?.map((position) => position - line.first));
    this.sends = events.flatMap((event) => event.sends);
    this.firstMessage = this.sends[0]?.message ?? 0;

    // By event.
    this.process = new Int32Array(this.length);
    this.received = new Int32Array(this.length).fill(NONE);
    this.previous = new Int32Array(this.length);
    this.next = new Int32Array(this.length).fill(NONE);
    // By step.
    this.sentBy = new Int32Array(this.length + 1);
    this.deliveredBy = new Int32Array(this.length + 1);
    // By message. The direction is +1 towards higher positions, and -1 towards lower.
    this.sentAt = new Int32Array(this.sends.length);
    this.deliveredAt = new Int32Array(this.sends.length).fill(NEVER);
    this.direction = new Int8Array(this.sends.length);
    // By process.
    this.decidedAt = new Int32Array(this.size).fill(NEVER);
    /** @type {number[]} The first event of each round that has one. */
    this.roundStarts = [];
    this.#index();
  }

  #index() {
    const latest = new Int32Array(this.size).fill(NONE);
    this.events.forEach((event, index) => {
      const process = event.process - this.first;
      this.process[index] = process;
      this.previous[index] = latest[process];
      if (latest[process] !== NONE) {
        this.next[latest[process]] = index;
      }
      latest[process] = index;
      if (event.decision) {
        this.decidedAt[process] = Math.min(this.decidedAt[process], index);
      }
      if (event.round !== this.events[index - 1]?.round) {
        this.roundStarts.push(index);
      }
      this.#indexMessages(event, index);
    });
  }

  /**
   * @param {TraceEvent} event
   * @param {number} index
   */
  #indexMessages(event, index) {
    this.deliveredBy[index + 1] = this.deliveredBy[index];
    if (event.kind === "deliver") {
      this.received[index] = Number(event.message) - this.firstMessage;
      this.deliveredAt[this.received[index]] = index;
      this.deliveredBy[index + 1]++;
    }
    let message = this.sentBy[index];
    for (const { port } of event.sends) {
      this.sentAt[message] = index;
      this.direction[message++] = this.directionOf(this.process[index], port);
    }
    this.sentBy[index + 1] = message;
  }

  /**
   * @param {number} process
   * @param {string} port
   */
  directionOf(process, port) {
    return (port === "right") === this.swapped.has(process) ? -1 : 1;
  }

  /** @param {number} message */
  sender(message) {
    return this.process[this.sentAt[message]];
  }

  /** @param {number} message */
  receiver(message) {
    return modulo(this.sender(message) + this.direction[message], this.size);
  }

  /** @param {number} message */
  edge(message) {
    return this.direction[message] > 0 ? this.sender(message) : this.receiver(message);
  }

  /**
   * The port on which it arrives, as the receiver calls it.
   * @param {number} message
   */
  arrivalPort(message) {
    const rightwards = this.directionOf(this.receiver(message), "right");
    return this.direction[message] === rightwards ? "left" : "right";
  }

  /** @param {number} process */
  name(process) {
    return `p${process + this.first}`;
  }

  /** @param {number} process */
  nameAndId(process) {
    return `${this.name(process)} (id ${this.ids[process]})`;
  }
}
