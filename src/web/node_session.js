// Runs the site's own worker under Node, for the build and the tests.

import { Worker } from "node:worker_threads";

import { Session } from "./page/session.js";

// As much of a browser's worker as the script needs.
const HOST = `
  const { parentPort, workerData } = require("node:worker_threads");
  const self = { location: { href: "blob:null/worker" } };
  new Function("self", "WorkerGlobalScope", "process", workerData)(self, class {});
  parentPort.once("message", ({ parts, port }) => self.onmessage({ data: parts, ports: [port] }));
`;

/**
 * Returns a function that starts a session.
 * @param {Record<string, Uint8Array<ArrayBuffer>>} parts By name, and not compressed.
 */
export async function sessionsOf({ worker: script, engine, python, library, bridge }) {
  const parts = {
    engine: await WebAssembly.compile(engine),
    python: await WebAssembly.compile(python),
    library,
    bridge,
    memoryBytes: 2 ** 31,
  };
  return () => {
    const workerData = new TextDecoder().decode(script);
    // Chromium gives a worker no more stack than this.
    const worker = new Worker(HOST, { eval: true, workerData, resourceLimits: { stackSizeMb: 1 } });
    const { port1, port2 } = new MessageChannel();
    worker.postMessage({ parts, port: port2 }, [port2]);
    return new Session(port1, () => worker.terminate());
  };
}
