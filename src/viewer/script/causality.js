import { NONE } from "viewer/execution.js";

/** @import {Execution} from "viewer/execution.js" */

/** Some events, all that they could have heard of, and the crashes that let messages pass. */
export class CausalPast {
  /** @type {Set<number>} Its losses and passes, which belong to no process. */
  #onTheWay = new Set();

  /**
   * @param {Execution} execution
   * @param {number[]} ends In order.
   */
  constructor(execution, ends) {
    const { crashedAt, events, process, received, sentAt } = execution;
    this.execution = execution;
    /** Each process's last event in the past. All its earlier ones are in it too. */
    this.latest = new Int32Array(execution.size).fill(NONE);
    ends.forEach((event) => this.#add(event));
    this.events = 0;
    for (let at = ends[ends.length - 1]; at >= 0; at--) {
      if (this.has(at)) {
        this.events++;
        if (received[at] !== NONE) {
          this.#add(sentAt[received[at]]);
        }
        if (events[at].kind === "pass" && crashedAt[process[at]] < at) {
          this.#add(crashedAt[process[at]]);
        }
      }
    }
    this.processes = this.latest.reduce((count, last) => count + Number(last !== NONE), 0);
  }

  /** @param {number} event */
  #add(event) {
    const { isOnTheWay, process } = this.execution;
    if (isOnTheWay[event]) {
      this.#onTheWay.add(event);
    } else {
      this.latest[process[event]] = Math.max(this.latest[process[event]], event);
    }
  }

  /** @param {number} event */
  has(event) {
    const { isOnTheWay, process } = this.execution;
    return isOnTheWay[event] ? this.#onTheWay.has(event) : event <= this.latest[process[event]];
  }
}

/**
 * The messages that were sent on the same channel before this event's, and are still there.
 * @param {Execution} execution
 * @param {number} event
 */
export function overtakenBy(execution, event) {
  const message = execution.received[event];
  const overtaken = [];
  for (let earlier = 0; execution.overtakes[event] && earlier < message; earlier++) {
    if (
      execution.endedAt[earlier] > event &&
      execution.channel(earlier) === execution.channel(message)
    ) {
      overtaken.push(earlier);
    }
  }
  return overtaken;
}
