// The script of the sealed frame that starts and ends the workers. It gets the parts once, and
// compiles them for all its workers.

/** @type {Promise<{address: string, parts: object}>} */
let prepared;
/** @type {Map<number, Promise<Worker>>} */
const workers = new Map();

/** @param {any} parts */
async function prepare({ worker, engine, python, ...rest }) {
  return {
    address: URL.createObjectURL(new Blob([worker], { type: "text/javascript" })),
    parts: {
      engine: await WebAssembly.compile(engine),
      python: await WebAssembly.compile(python),
      ...rest,
    },
  };
}

/** @param {MessagePort} port */
async function start(port) {
  try {
    const { address, parts } = await prepared;
    const worker = new Worker(address);
    worker.postMessage(parts, [port]);
    return worker;
  } catch (error) {
    port.postMessage({ failure: String(error) });
    throw error;
  }
}

addEventListener("message", ({ source, data, ports }) => {
  if (source !== parent) {
    return;
  }
  if (data.parts) {
    prepared = prepare(data.parts);
  } else if (data.start) {
    workers.set(data.start, start(ports[0]));
  } else {
    workers.get(data.end)?.then((worker) => worker.terminate());
    workers.delete(data.end);
  }
});

export {};
