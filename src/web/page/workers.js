// Downloads the engine, and hands out sessions. Each question gets a worker that has run no other
// file, and the next one is started ahead.

// @ts-expect-error The build makes it.
import sandboxScript from "built:sandbox.txt";

import { sealedFrame } from "./frames.js";
import { openCache } from "./offline.js";
import { Session } from "./session.js";
import { site } from "./site.js";

const GIB = 2 ** 30;

/** A tablet ends a page that takes much more, and Safari does not say how much there is. */
function memoryBytes() {
  const { deviceMemory = matchMedia("(pointer: coarse)").matches ? 2 : 4 } = /** @type {any} */ (
    navigator
  );
  return Math.min(2, deviceMemory / 2) * GIB;
}

/**
 * The parts are compressed already, since many hosts compress nothing.
 * @param {string} name
 * @param {(bytes: number) => void} count
 */
async function download(name, count) {
  // Only a page that came by HTTPS has a cache, and a private window may refuse it.
  const cache = self.caches && (await openCache(location.href).catch(() => undefined));
  const kept = await cache?.match(name);
  const response = kept ?? (await fetch(name));
  if (!response.ok || !response.body) {
    throw new Error(`${name} cannot be downloaded (${response.status})`);
  }
  const keeping = kept ? undefined : cache?.put(name, response.clone()).catch(() => {});
  const counter = new TransformStream({
    transform(chunk, onward) {
      count(chunk.length);
      onward.enqueue(chunk);
    },
  });
  const plain = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(plain).arrayBuffer());
  await keeping;
  return bytes;
}

export class Workers {
  #frame = sealedFrame("The engine", `<script>${sandboxScript}</script>`);
  #frameHasLoaded = new Promise((resolve) => (this.#frame.onload = resolve));
  /** @type {Promise<void> | undefined} */
  #loading;
  #count = 0;
  /** @type {Promise<Session> | undefined} */
  #spare;
  #tell;

  /** @param {(state: string, text: string) => void} tell */
  constructor(tell) {
    this.#tell = tell;
    this.#frame.hidden = true;
    document.body.append(this.#frame);
    this.prepare();
  }

  /** Call it when the processor is free. */
  prepare() {
    if (!this.#spare) {
      this.#tell("starting", "Starting the engine…");
      const spare = (this.#spare = this.#start());
      spare.then(
        () => this.#tell("ready", "Ready. Everything runs in this browser."),
        ({ message }) => {
          this.#spare = this.#spare === spare ? undefined : this.#spare;
          this.#tell("failed", `The engine has not started: ${message}`);
        },
      );
    }
    return this.#spare;
  }

  take() {
    const session = this.prepare();
    this.#spare = undefined;
    return session;
  }

  async #start() {
    this.#loading ??= this.#load().catch((error) => {
      this.#loading = undefined; // The next question tries again.
      throw error;
    });
    await this.#loading;
    const number = ++this.#count;
    const { port1, port2 } = new MessageChannel();
    this.#post({ start: number }, [port2]);
    const session = new Session(port1, () => this.#post({ end: number }));
    await session.ready;
    return session;
  }

  async #load() {
    let bytes = 0;
    const count = (/** @type {number} */ more) => {
      const percent = Math.floor((100 * (bytes += more)) / site.partBytes / 10) * 10;
      this.#tell("loading", percent < 100 ? `Loading the engine: ${percent}%` : "Starting Python…");
    };
    const downloads = Object.entries(site.parts).map(async ([part, name]) => [
      part,
      await download(name, count),
    ]);
    const parts = Object.fromEntries(await Promise.all(downloads));
    await this.#frameHasLoaded;
    const buffers = Object.values(parts).map((part) => /** @type {Uint8Array} */ (part).buffer);
    this.#post({ parts: { ...parts, memoryBytes: memoryBytes() } }, buffers);
    // Only now, so that it finds the parts in the cache. Without it the page needs its host.
    navigator.serviceWorker?.register("service_worker.js").catch(() => {});
  }

  /**
   * @param {object} message
   * @param {Transferable[]} handed
   */
  #post(message, handed = []) {
    this.#frame.contentWindow?.postMessage(message, "*", handed);
  }
}
