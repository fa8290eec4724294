import { NONE } from "viewer/execution.js";
import { trace } from "viewer/trace.js";

/** @import {Execution} from "viewer/execution.js" */

/** The processes and the channels after the first `step` events. */
export class Configuration {
  /** @type {Map<number, number[]>} */
  #channels = new Map();

  /**
   * @param {Execution} execution
   * @param {number} step
   */
  constructor(execution, step) {
    this.execution = execution;
    this.step = step;
    /** Each process's last event that ran a handler. */
    this.latest = new Int32Array(execution.size).fill(NONE);
    for (let event = 0; event < step; event++) {
      const process = execution.process[event];
      if (!execution.isOnTheWay[event] && event < execution.crashedAt[process]) {
        this.latest[process] = event;
      }
    }
    for (let message = 0; message < execution.sentBy[step]; message++) {
      if (execution.endedAt[message] >= step) {
        const channel = execution.channel(message);
        const queue = this.#channels.get(channel) ?? [];
        queue.push(message);
        this.#channels.set(channel, queue);
      }
    }
  }

  /** The messages of each channel that has any, oldest first. */
  queues() {
    return this.#channels.values();
  }

  /**
   * The messages on their way to an end of an edge, oldest first.
   * @param {number} end
   */
  inChannel(end) {
    return this.#channels.get(end) ?? [];
  }

  /** @param {number} process */
  state(process) {
    return this.execution.events[this.latest[process]]?.state;
  }

  /**
   * Undefined if it has none yet.
   * @param {number} process
   */
  output(process) {
    const { events, lastOutput } = this.execution;
    return events[lastOutput[this.latest[process]]]?.output;
  }

  /** @param {number} process */
  hasTimer(process) {
    const { events, crashedAt } = this.execution;
    return crashedAt[process] >= this.step && events[this.latest[process]]?.timer === true;
  }

  /** @param {number} process */
  status(process) {
    const { crashedAt, decidedAt, lostAt, events } = this.execution;
    if (crashedAt[process] < this.step) {
      return "crashed";
    }
    if (decidedAt[process] < this.step) {
      return events[decidedAt[process]].decision === "leader" ? "leader" : "follower";
    }
    if (lostAt[process] < this.step) {
      return "lost";
    }
    return this.latest[process] === NONE ? "asleep" : "undecided";
  }

  /** @param {number} process */
  statusText(process) {
    const status = this.status(process);
    if (status === "follower") {
      return `follows ${this.execution.events[this.execution.decidedAt[process]].leader}`;
    }
    if (status === "crashed") {
      const { events, crashedAt } = this.execution;
      return events[crashedAt[process]].kind === "stop" ? "stopped" : status;
    }
    if (status === "lost") {
      return "has lost";
    }
    // A task need not ask for any decision.
    if (status === "undecided" && trace.task !== undefined) {
      return "started";
    }
    return status === "asleep" ? "not started" : status;
  }

  leaders() {
    const leaders = [];
    for (let process = 0; process < this.execution.size; process++) {
      if (this.status(process) === "leader") {
        leaders.push(process);
      }
    }
    return leaders;
  }

  /**
   * The rounds of the alarms that have not rung yet.
   * @param {number} process
   */
  alarms(process) {
    const { events, previous } = this.execution;
    const rung = new Set();
    /** @type {Set<number | string>} */
    const pending = new Set();
    for (let at = this.latest[process]; at !== NONE; at = previous[at]) {
      events[at].alarms?.filter((due) => !rung.has(due)).forEach((due) => pending.add(due));
      if (events[at].kind === "tick") {
        rung.add(events[at].round);
      }
    }
    return [...pending].sort((one, other) => Number(BigInt(one) - BigInt(other)));
  }
}
