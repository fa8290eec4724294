// The page's end of one worker. It needs no browser, so the build and the tests use it under Node.

/** @import {Order, Reply} from "../worker/main.js" */
/** @import {Progress} from "../worker/news.js" */

const TICK_MILLISECONDS = 250;
// The engine keeps the time itself wherever Python lets it, and can then name the line.
const GRACE_SECONDS = 2;

/** Why a worker has been ended. */
export class Ended extends Error {
  /**
   * @param {"signal" | "time" | "handler-limit" | "crash"} kind As a report names a stop or an error.
   * @param {string} message
   */
  constructor(kind = "signal", message = "cancelled") {
    super(message);
    this.kind = kind;
  }
}

export class Session {
  /** @type {(progress: Progress) => void} */
  onProgress = () => {};
  /** @type {PromiseWithResolvers<any>[]} */
  #waiting = [Promise.withResolvers()];
  ready = this.#waiting[0].promise;
  /** @type {Ended | undefined} */
  #ended;
  /** @type {Progress["python"]} */
  #python;
  /** Time is counted in ticks, of which a computer that sleeps has none. */
  #ticks = 0;
  #timer = setInterval(() => this.#tick(), TICK_MILLISECONDS);
  #port;
  #terminate;

  /**
   * @param {MessagePort} port
   * @param {() => void} terminate
   */
  constructor(port, terminate) {
    this.#port = port;
    this.#terminate = terminate;
    this.ready.catch(() => {});
    port.onmessage = ({ data }) => this.#hear(data);
  }

  /**
   * @param {Order} order
   * @returns {Promise<Reply>} It rejects with Ended.
   */
  ask(order) {
    if (this.#ended) {
      return Promise.reject(this.#ended);
    }
    const waiter = Promise.withResolvers();
    this.#waiting.push(waiter);
    this.#port.postMessage(order);
    return waiter.promise;
  }

  end(cause = new Ended()) {
    this.#ended ??= cause;
    clearInterval(this.#timer);
    this.#port.close();
    this.#terminate();
    this.#waiting.splice(0).forEach(({ reject }) => reject(cause));
  }

  /** @param {{progress?: Progress, failure?: string, reply?: Reply}} message */
  #hear({ progress, failure, reply }) {
    if (progress?.python?.call !== this.#python?.call) {
      this.#ticks = 0;
    }
    this.#python = progress?.python;
    if (progress) {
      this.onProgress(progress);
    } else if (failure !== undefined) {
      this.end(new Ended("crash", `the engine has failed in this browser: ${failure}`));
    } else {
      this.#waiting.shift()?.resolve(reply);
    }
  }

  #tick() {
    const spent = (++this.#ticks * TICK_MILLISECONDS) / 1000;
    if (this.#python && spent > this.#python.seconds + GRACE_SECONDS) {
      const { files, seconds } = this.#python;
      const message =
        `${files.join(" or ")}: has not returned after ${seconds} s (--step-timeout); it was ` +
        "inside one call of Python's own, such as sum(), so the line is not known";
      this.end(new Ended("handler-limit", message));
    }
  }
}

/**
 * What the engine would have reported.
 * @param {Ended} ended
 */
export function reportOfEnd({ kind, message }) {
  return kind === "signal" || kind === "time"
    ? { verdict: "inconclusive", stopped_by: kind, text: `inconclusive: ${message}\n` }
    : { verdict: "error", error: { kind, message }, text: `error (${kind}): ${message}\n` };
}
