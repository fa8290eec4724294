// The worker. Its first message has the parts to start from, and a port. Each order that comes by
// that port gets one reply, in turn, and before it any number of `progress` messages.

import { Engine } from "./engine.js";
import { enterFolder, listFiles, writeFiles } from "./files.js";
import { News } from "./news.js";
import { Python } from "./python.js";

/** @import {Files} from "./files.js" */
/** @import {PythonParts} from "./python.js" */

/** @typedef {PythonParts & {engine: WebAssembly.Module, memoryBytes: number}} Parts */

/**
 * @typedef {object} Order
 * @property {string} [folder] Begins afresh in this folder.
 * @property {Files} [files] To write first.
 * @property {object} [engine] What to tell the engine.
 */

/**
 * @typedef {object} Reply
 * @property {string} json The engine's answer.
 * @property {string} printed
 * @property {Record<string, Uint8Array<ArrayBuffer>>} written The new files in the folder.
 */

/**
 * @param {Parts} parts
 * @param {MessagePort} port
 */
function serve(parts, port) {
  /** @type {Python[]} */
  const pythons = [];
  /** @type {Engine} */
  let engine;
  /** @type {News} */
  let news;

  /** @type {(folder: string, files: Files) => Promise<void>} */
  async function beginAfresh(folder, files) {
    engine?.close();
    news = new News((progress) => port.postMessage({ progress }));
    engine = new Engine(pythons, news);
    await engine.load(parts.engine, parts.memoryBytes);
    [engine, ...pythons].forEach(({ module }) => enterFolder(module.FS, folder, files));
  }

  /** @type {(order: Order) => Promise<Reply>} */
  async function obey({ folder, files = {}, engine: order }) {
    if (folder) {
      await beginAfresh(folder, files);
    } else {
      [engine, ...pythons].forEach(({ module }) => writeFiles(module.FS, files));
    }
    const { FS } = engine.module;
    const known = new Set(listFiles(FS));
    const json = order ? engine.obey(order) : "null";
    const written = listFiles(FS).filter((path) => !known.has(path));
    return {
      json,
      printed: news.takePrinted(),
      written: Object.fromEntries(written.map((path) => [path, FS.readFile(path)])),
    };
  }

  async function prepare() {
    pythons.push(await Python.create(parts), await Python.create(parts));
    pythons[0].warmUp("_server");
    port.postMessage({ ready: true });
  }

  const fail = (/** @type {any} */ error) =>
    port.postMessage({ failure: String(error?.message ?? error) });
  let last = prepare().catch(fail);
  port.onmessage = ({ data }) => {
    last = last.then(async () => port.postMessage({ reply: await obey(data) })).catch(fail);
  };
}

self.onmessage = ({ data, ports }) => serve(data, ports[0]);
