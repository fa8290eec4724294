// The C++ of ringbound, with the other side of engine/host.hpp.

// @ts-expect-error The build makes it.
import createEngine from "built:engine.js";

import { redirect } from "./files.js";

/** @import {Python, Tool} from "./python.js" */
/** @import {News} from "./news.js" */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** @implements {Tool} */
export class Engine {
  /** @type {any} Emscripten's. */
  module;
  /** @type {Uint8Array} */
  bytes = new Uint8Array();
  /** @type {Map<number, {python: Python, file: string}>} */
  #processes = new Map();
  /** @type {unknown} */
  #crash;
  #news;
  #pythons;

  /**
   * @param {Python[]} pythons Two, so that an algorithm and a task need not take turns in one memory.
   * @param {News} news
   */
  constructor(pythons, news) {
    this.#pythons = pythons;
    this.#news = news;
  }

  /**
   * @param {WebAssembly.Module} compiled
   * @param {number} memoryBytes
   */
  async load(compiled, memoryBytes) {
    const { promise: failure, reject } = Promise.withResolvers();
    const made = createEngine({
      host: this.#host(memoryBytes),
      /** @type {(imports: any, take: Function) => unknown} */
      instantiateWasm: (imports, take) =>
        WebAssembly.instantiate(compiled, imports).then((ready) => take(ready, compiled), reject),
    });
    this.module = await Promise.race([made, failure]);
    [0, 1, 2].forEach((stream) => redirect(this.module.FS, stream, (bytes) => this.print(bytes)));
  }

  /**
   * @param {{words: string[]} | {parse: string[]} | {play: object} | {}} order The report of a
   *   command line; its request; the answer of the game that the last one began; or its page.
   * @returns {string} JSON.
   */
  obey(order) {
    this.#news.begin();
    this.module._ringbound_obey(this.#give(JSON.stringify(order)));
    if (this.#crash) {
      throw this.#crash;
    }
    return decoder.decode(this.bytes);
  }

  /** Ends its Python processes. */
  close() {
    this.#processes.forEach(({ python }, process) => python.end(process));
  }

  hear() {
    return this.#fromPython(this.module._ringbound_hear_python, this.bytes.length);
  }

  /** @param {number} memory */
  check(memory) {
    return this.#fromPython(this.module._ringbound_check_python, memory);
  }

  /** @param {Uint8Array} bytes */
  print(bytes) {
    this.#news.print(bytes);
  }

  /**
   * An engine that has crashed must not go on, as it would if that passed for a crash of Python.
   * @param {(size: number) => number} entry
   * @param {number} size
   */
  #fromPython(entry, size) {
    try {
      return Boolean(entry(size));
    } catch (error) {
      this.#crash ??= error;
      return false;
    }
  }

  /** @param {string} text */
  #give(text) {
    this.bytes = encoder.encode(text);
    return this.bytes.length;
  }

  /** @param {number} memoryBytes */
  #host(memoryBytes) {
    let last = this.#pythons[0];
    /** @type {(process: number, seconds: number, work: () => boolean) => number} */
    const inPython = (process, seconds, work) => {
      const { python, file } = /** @type {any} */ (this.#processes.get(process));
      last = python;
      this.#news.enterPython(file, seconds);
      const lives = work();
      this.#news.leavePython();
      if (this.#crash) {
        throw this.#crash;
      }
      return lives ? this.bytes.length : -1;
    };
    return {
      give: (/** @type {number} */ at, /** @type {number} */ size) => {
        this.bytes = this.module.HEAPU8.slice(at, at + size);
      },
      take: (/** @type {number} */ at) => this.module.HEAPU8.set(this.bytes, at),
      progress: (/** @type {number} */ work, /** @type {number} */ unit) =>
        this.#news.progress(work, this.module.UTF8ToString(unit)),
      memory: () => memoryBytes,
      start: (/** @type {number} */ process, /** @type {number} */ seconds) => {
        const words = decoder.decode(this.bytes).split("\0");
        const needsOwn = words[0] === "_task" && this.#processes.size > 0;
        const python = this.#pythons[needsOwn ? 1 : 0];
        this.#processes.set(process, { python, file: words[1] });
        return inPython(process, seconds, () => last.start(process, words, this));
      },
      call: (/** @type {number} */ process, /** @type {number} */ seconds) =>
        inPython(process, seconds, () => last.call(process, this)),
      end: (/** @type {number} */ process) => {
        this.#processes.get(process)?.python.end(process);
        this.#processes.delete(process);
      },
      lastWords: () => this.#give(last.lastWords),
      ending: () => this.#give(last.ending),
    };
  }
}
