// What the page is told while the engine works, about ten times a second.

/**
 * @typedef {object} Progress
 * @property {number} work
 * @property {string} unit
 * @property {string} printed Since the last news.
 * @property {{call: number, files: string[], seconds: number}} [python] A call that has not
 *   returned, of one of these files. If no other news follows, it or a later one is stuck.
 */

const PAUSE_MILLISECONDS = 100;
const MOST_PRINTED = 512 * 1024;

export class News {
  #send;
  #sentAt = 0;
  #work = 0;
  #unit = "";
  #decoder = new TextDecoder();
  #printed = "";
  #printedBytes = 0;
  #calls = 0;
  /** @type {string[]} */
  #files = [];
  /** @type {number | undefined} The time that the running call may take. */
  #seconds;
  /** @type {number | undefined} The same, as the page knows it. */
  #toldSeconds;

  /** @param {(progress: Progress) => void} send */
  constructor(send) {
    this.#send = send;
  }

  begin() {
    this.#work = 0;
    this.#toldSeconds = undefined;
  }

  /**
   * @param {number} work
   * @param {string} unit
   */
  progress(work, unit) {
    [this.#work, this.#unit] = [work, unit];
    this.#sendIf(false);
  }

  /** @param {Uint8Array} bytes */
  print(bytes) {
    if (this.#printedBytes <= MOST_PRINTED) {
      this.#printedBytes += bytes.length;
      this.#printed += this.#decoder.decode(bytes, { stream: true });
      this.#printed += this.#printedBytes > MOST_PRINTED ? "\n(the rest is not shown)\n" : "";
    }
  }

  takePrinted() {
    const printed = this.#printed;
    this.#printed = "";
    return printed;
  }

  /**
   * @param {string} file
   * @param {number} seconds
   */
  enterPython(file, seconds) {
    this.#calls++;
    this.#seconds = seconds;
    if (!this.#files.includes(file)) {
      this.#files.push(file);
    }
    this.#sendIf(seconds !== this.#toldSeconds);
  }

  leavePython() {
    this.#seconds = undefined;
  }

  /** @param {boolean} isUrgent */
  #sendIf(isUrgent) {
    const now = performance.now();
    if (isUrgent || now - this.#sentAt >= PAUSE_MILLISECONDS) {
      const seconds = (this.#toldSeconds = this.#seconds);
      this.#sentAt = now;
      this.#send({
        work: this.#work,
        unit: this.#unit,
        printed: this.takePrinted(),
        python: seconds ? { call: this.#calls, files: this.#files, seconds } : undefined,
      });
    }
  }
}
