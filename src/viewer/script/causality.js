import { NONE } from "viewer/execution.js";

/** @import {Execution} from "viewer/execution.js" */

/** An event, and all the events that it could have heard of. */
export class CausalPast {
  /**
   * @param {Execution} execution
   * @param {number} event
   */
  constructor(execution, event) {
    const { process, received, sentAt } = execution;
    this.execution = execution;
    /** Each process's last event in the past. All its earlier ones are in it too. */
    this.latest = new Int32Array(execution.size).fill(NONE);
    this.latest[process[event]] = event;
    this.events = 0;
    for (let at = event; at >= 0; at--) {
      if (this.has(at)) {
        this.events++;
        if (received[at] !== NONE) {
          const cause = sentAt[received[at]];
          this.latest[process[cause]] = Math.max(this.latest[process[cause]], cause);
        }
      }
    }
    this.processes = this.latest.reduce((count, last) => count + Number(last !== NONE), 0);
  }

  /** @param {number} event */
  has(event) {
    return event <= this.latest[this.execution.process[event]];
  }
}

/**
 * The oldest message that was sent on the same channel before this one, and arrives after it.
 * @param {Execution} execution
 * @param {number} message
 */
export function overtakenBy(execution, message) {
  const { deliveredAt, direction } = execution;
  for (let earlier = 0; earlier < message; earlier++) {
    if (
      deliveredAt[earlier] > deliveredAt[message] &&
      direction[earlier] === direction[message] &&
      execution.sender(earlier) === execution.sender(message)
    ) {
      return earlier;
    }
  }
  return NONE;
}
