/** @import {Network} from "viewer/network.js" */
/** @import {Trace, TraceEvent} from "viewer/trace.js" */

export const NONE = -1;
export const NEVER = 2 ** 31 - 1;

/** @param {TraceEvent} event */
export function delivers({ kind }) {
  return kind === "deliver" || kind === "duplicate";
}

/** @param {TraceEvent} event */
export function isTimeout({ kind }) {
  return kind === "timeout" || kind === "early";
}

/** @param {{kind: string}} eventOrAction */
export function isFault({ kind }) {
  return ["lose", "duplicate", "crash", "stop", "early"].includes(kind);
}

/** @param {TraceEvent} event */
export function endsProcess({ kind }) {
  return kind === "crash" || kind === "stop";
}

/**
 * Events on a network, indexed in flat arrays: a pass over one is quick enough to make at every step.
 * Processes and messages count from 0 here, also where the ring is a line cut from a larger one.
 */
export class Execution {
  /**
   * @param {Trace["ring"]} ring
   * @param {Network} network
   * @param {TraceEvent[]} events
   * @param {{first: number, length: number}} line
   */
  constructor(ring, network, events, line = { first: 0, length: ring.ids.length }) {
    this.network = network;
    this.events = events;
    this.length = events.length;
    this.first = line.first;
    this.size = line.length;
    this.ids = ring.ids.slice(line.first, line.first + line.length);
    this.inputs = ring.inputs?.slice(line.first, line.first + line.length);
    /** Whether the inputs only mark one process of a graph. */
    this.hasRoot =
      Boolean(network.graph) && this.inputs?.filter((input) => input !== 0).length === 1;
    this.swapped = new Set(ring.swapped?.map((position) => position - line.first));
    this.sends = events.flatMap((event) => event.sends);
    this.firstMessage = this.sends[0]?.message ?? 0;

    // By event.
    this.process = new Int32Array(this.length);
    /** The message that it delivers, loses or passes on. */
    this.received = new Int32Array(this.length).fill(NONE);
    /** 1 for a loss or a pass, which is no step of the process that it names. */
    this.isOnTheWay = new Uint8Array(this.length);
    this.previous = new Int32Array(this.length).fill(NONE);
    this.next = new Int32Array(this.length).fill(NONE);
    /** 1 if it takes its message from behind an older one in the channel. */
    this.overtakes = new Uint8Array(this.length);
    /** Its process's last event so far that has an output. */
    this.lastOutput = new Int32Array(this.length).fill(NONE);
    // By step. A message that is passed on gets a new number, which `sentBy` counts.
    this.sentBy = new Int32Array(this.length + 1);
    this.deliveredBy = new Int32Array(this.length + 1);
    this.passedBy = new Int32Array(this.length + 1);
    this.endedBy = new Int32Array(this.length + 1);
    this.vanishedBy = new Int32Array(this.length + 1);
    // By message. It ends when it leaves its channel.
    this.sentAt = new Int32Array(this.sends.length);
    this.endedAt = new Int32Array(this.sends.length).fill(NEVER);
    /** 1 if it ends because its receiver has stopped. */
    this.vanishes = new Uint8Array(this.sends.length);
    /** The end of its edge at which it leaves. */
    this.exit = new Int32Array(this.sends.length);
    // By process.
    this.decidedAt = new Int32Array(this.size).fill(NEVER);
    this.lostAt = new Int32Array(this.size).fill(NEVER);
    /** Or stopped. */
    this.crashedAt = new Int32Array(this.size).fill(NEVER);
    /** @type {number[]} The events that deliver a copy of a message. */
    this.duplicates = [];
    /** @type {number[]} The events that spend a fault. */
    this.faults = [];
    /** @type {number[]} The first event of each round that has one. */
    this.roundStarts = [];
    this.#index();
    if (this.faults.some((event) => events[event].kind === "stop")) {
      this.#findVanishing();
    }
    /** By message, +1 if it goes from its edge's first end to the second, and else -1. */
    this.direction = this.exit.map((end) => (end & 1 ? -1 : 1));
    if (ring.channels === "unordered") {
      this.#findOvertaking();
    }
  }

  /** What is on its way to a process that stops is gone at once, and so is what it is sent later. */
  #findVanishing() {
    const counts = new Int32Array(this.length);
    this.sentAt.forEach((sent, message) => {
      const stop = this.crashedAt[this.receiver(message)];
      if (this.endedAt[message] === NEVER && this.events[stop]?.kind === "stop") {
        this.endedAt[message] = Math.max(sent, stop);
        this.vanishes[message] = 1;
        counts[this.endedAt[message]]++;
      }
    });
    counts.forEach((count, event) => (this.vanishedBy[event + 1] = this.vanishedBy[event] + count));
  }

  #findOvertaking() {
    /** By channel, when the last of its messages so far leaves it. */
    const lastEnd = new Int32Array(2 * this.network.edges.length).fill(NONE);
    /** By message, the same for those before it. */
    const clearAt = this.endedAt.map((end, message) => {
      const channel = this.channel(message);
      const before = lastEnd[channel];
      lastEnd[channel] = Math.max(before, end);
      return before;
    });
    this.received.forEach((message, event) => {
      this.overtakes[event] = Number(
        message !== NONE && !this.isLoss(event) && clearAt[message] > event,
      );
    });
  }

  #index() {
    const latest = new Int32Array(this.size).fill(NONE);
    this.events.forEach((event, index) => {
      const process = event.process - this.first;
      this.process[index] = process;
      if (event.kind === "lose" || event.kind === "pass") {
        this.isOnTheWay[index] = 1;
      } else {
        this.#indexStep(event, index, latest[process]);
        latest[process] = index;
      }
      if (event.round !== this.events[index - 1]?.round) {
        this.roundStarts.push(index);
      }
      if (isFault(event)) {
        this.faults.push(index);
      }
      this.#indexMessages(event, index);
    });
  }

  /**
   * @param {TraceEvent} event
   * @param {number} index
   * @param {number} before The process's step before this one.
   */
  #indexStep(event, index, before) {
    const process = this.process[index];
    this.previous[index] = before;
    if (before !== NONE) {
      this.next[before] = index;
    }
    this.lastOutput[index] = "output" in event ? index : (this.lastOutput[before] ?? NONE);
    if (event.decision) {
      this.decidedAt[process] = Math.min(this.decidedAt[process], index);
    }
    if (event.lost) {
      this.lostAt[process] = Math.min(this.lostAt[process], index);
    }
    if (endsProcess(event)) {
      this.crashedAt[process] = index;
    }
  }

  /**
   * @param {TraceEvent} event
   * @param {number} index
   */
  #indexMessages(event, index) {
    const ends = event.kind === "deliver" || this.isOnTheWay[index] === 1;
    this.deliveredBy[index + 1] = this.deliveredBy[index] + Number(delivers(event));
    this.passedBy[index + 1] = this.passedBy[index] + Number(event.kind === "pass");
    this.endedBy[index + 1] = this.endedBy[index] + Number(ends);
    if (ends || delivers(event)) {
      this.received[index] = Number(event.message) - this.firstMessage;
    }
    if (ends) {
      this.endedAt[this.received[index]] = index;
    } else if (event.kind === "duplicate") {
      this.duplicates.push(index);
    }
    let message = this.sentBy[index];
    for (const { port } of event.sends) {
      this.sentAt[message] = index;
      this.exit[message++] = this.network.end(this.process[index], port);
    }
    this.sentBy[index + 1] = message;
  }

  /** @param {number} event */
  isLoss(event) {
    return this.isOnTheWay[event] === 1 && this.events[event].kind === "lose";
  }

  /** @param {number} message */
  sender(message) {
    return this.process[this.sentAt[message]];
  }

  /** @param {number} message */
  receiver(message) {
    return this.network.process(this.channel(message));
  }

  /**
   * A channel is known by the end at which its messages arrive.
   * @param {number} message
   */
  channel(message) {
    return this.exit[message] ^ 1;
  }

  /** @param {number} message */
  edge(message) {
    return this.exit[message] >> 1;
  }

  /**
   * +1 if it goes to a later position, and else -1. On a ring, the first comes after the last.
   * @param {number} message
   */
  heading(message) {
    return this.network.graph
      ? Math.sign(this.receiver(message) - this.sender(message))
      : this.direction[message];
  }

  /**
   * The port on which it arrives, as the receiver calls it.
   * @param {number} message
   */
  arrivalPort(message) {
    return this.network.port(this.channel(message));
  }

  /**
   * A short label, for pictures and tables.
   * @param {number} process
   */
  name(process) {
    const name = this.network.name(process + this.first);
    return /^\d+$/.test(name) ? `p${name}` : name;
  }

  /** @param {number} process */
  nameAndId(process) {
    return `process ${this.network.name(process + this.first)} (id ${this.ids[process]})`;
  }
}
