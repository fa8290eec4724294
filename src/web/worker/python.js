// Python processes, as far as the engine can tell. A Pyodide has a memory of its own, so nothing
// that goes wrong in it harms the engine, and a copy of that memory is a process: a new one begins
// as a copy of the Python that has only imported the package.
//
// Only Pyodide's CPython is started, and not its bridge to JavaScript. So there is no module `js`,
// whose clock would get round the guards, and no state outside the memory.

// @ts-expect-error The build makes it.
import prelude from "built:prelude.txt";

import { redirect } from "./files.js";

/**
 * @typedef {object} Tool The engine, as Python sees it.
 * @property {Uint8Array} bytes What was given last, by either side.
 * @property {() => boolean} hear Replaces a question with its answer, unless Python must end.
 * @property {(memory: number) => boolean} check Whether Python may go on, with this much memory.
 * @property {(bytes: Uint8Array) => void} print
 */

/** @typedef {{python: WebAssembly.Module, library: Uint8Array, bridge: Uint8Array}} PythonParts */

const BRIDGE = "/lib/_bridge.so"; // As in prelude.py.
const LAST_WORDS = 3; // As in _child.py.
const SIGALRM = 14;
const CHECK_MILLISECONDS = 10;
const PAGES = { initial: 512, maximum: 32768 };

// CPython's own limit is more than a browser's stack can hold.
const MOST_NESTED_C_CALLS = 500;

export class Python {
  /** @type {any} Emscripten's. */
  module;
  /** @type {Tool | undefined} Set during a call. */
  #tool;
  /** @type {Uint8Array | undefined} */
  #fresh;
  /** @type {number | undefined} The process that is in the memory. */
  #present;
  /** @type {Map<number, Uint8Array>} The others. */
  #absent = new Map();
  #checkAt = 0;
  /** Of the last process that has ended. */
  lastWords = "";
  ending = "";

  /** @param {PythonParts} parts */
  static async create({ python, library, bridge }) {
    const made = new Python();
    const { promise: failure, reject } = Promise.withResolvers();
    const settings = {
      API: { config: {}, runtimeEnv: { IN_BROWSER_WEB_WORKER: true } },
      noInitialRun: true,
      noExitRuntime: true,
      thisProgram: "python3",
      printErr: () => {},
      onAbort: () => (made.ending ||= "was ended by signal 6 (Aborted)"),
      wasmMemory: new WebAssembly.Memory(PAGES),
      /** @type {(imports: any, take: Function) => void} */
      instantiateWasm(imports, take) {
        made.#extend(imports);
        WebAssembly.instantiate(python, imports).then((instance) => take(instance, python), reject);
      },
      preRun: [
        (/** @type {any} */ { FS, ENV }) => {
          FS.mkdirTree("/lib");
          FS.writeFile("/lib/python313.zip", library, { canOwn: true });
          FS.writeFile(BRIDGE, bridge);
          // The seed is that of the native program's child.
          Object.assign(ENV, { PYTHONHOME: "/", PYTHONHASHSEED: "0", LANG: "C.UTF-8" });
        },
      ],
    };
    // @ts-expect-error The build puts pyodide.asm.js in front of this script.
    made.module = await Promise.race([_createPyodideModule(settings), failure]);
    made.#connect();
    return made;
  }

  /**
   * Takes some tenths of a second, the first time.
   * @param {string} server The module that its processes will most likely need.
   */
  warmUp(server) {
    if (!this.#fresh) {
      this.module._Py_InitializeEx(1);
      if (!this.#run(`${prelude}import ringbound._child, ringbound.${server}`)) {
        throw new Error("Python cannot import the package");
      }
      this.#limitNesting();
      this.#fresh = this.#copy();
    }
  }

  /**
   * These two return whether the process lives on.
   * @param {number} process
   * @param {string[]} words The module, the file and the settings.
   * @param {Tool} tool
   */
  start(process, words, tool) {
    this.warmUp(words[0]);
    this.#switchTo(process, this.#fresh);
    tool.bytes = new Uint8Array();
    // A list of strings in JSON is one in Python too.
    return this.#attempt(tool, () =>
      this.#run(`ringbound._child.main("0", *${JSON.stringify(words)})`),
    );
  }

  /**
   * @param {number} process
   * @param {Tool} tool
   */
  call(process, tool) {
    if (process !== this.#present) {
      this.#switchTo(process, this.#absent.get(process));
    }
    const { exports } = this.module.LDSO.loadedLibsByName[BRIDGE];
    return this.#attempt(tool, () => exports.ringbound_answer(tool.bytes.length));
  }

  /** @param {number} process */
  end(process) {
    this.#absent.delete(process);
    this.#present = process === this.#present ? undefined : this.#present;
  }

  /**
   * @param {Tool} tool
   * @param {() => boolean} work
   */
  #attempt(tool, work) {
    const stack = this.module.stackSave();
    this.#tool = tool;
    this.lastWords = this.ending = "";
    try {
      if (work()) {
        return true;
      }
      this.ending = "exited with code 1";
    } catch (error) {
      this.ending ||= `has crashed (${error})`;
    } finally {
      this.#tool = undefined;
      this.module.stackRestore(stack);
    }
    return false;
  }

  /** Uses up the whole allowance, and gives some of it back. */
  #limitNesting() {
    const where = this.module.stringToNewUTF8("");
    while (this.module._Py_EnterRecursiveCall(where) === 0) {
      // Until it raises RecursionError.
    }
    this.module._PyErr_Clear();
    for (let calls = 0; calls < MOST_NESTED_C_CALLS; calls++) {
      this.module._Py_LeaveRecursiveCall();
    }
  }

  /** @param {string} code */
  #run(code) {
    return this.module._PyRun_SimpleString(this.module.stringToNewUTF8(code)) === 0;
  }

  /** @returns {Uint8Array} */
  #copy() {
    return this.module.HEAPU8.slice(0, this.module._sbrk(0));
  }

  /**
   * @param {number} process
   * @param {Uint8Array | undefined} memory
   */
  #switchTo(process, memory) {
    if (this.#present !== undefined) {
      this.#absent.set(this.#present, this.#copy());
    }
    this.#absent.delete(process);
    this.module.HEAPU8.set(memory);
    this.#present = process;
  }

  /**
   * Adds what bridge/host_tool.cpp imports, and watches over exits and the growth of the memory.
   * @param {any} imports
   */
  #extend(imports) {
    const tool = () => /** @type {Tool} */ (this.#tool);
    const grow = imports.env.emscripten_resize_heap;
    const unused = () => 0;
    imports.sentinel = { create_sentinel: unused, is_sentinel: unused };
    Object.assign(imports.env, {
      ringbound_give: (/** @type {number} */ at, /** @type {number} */ size) => {
        tool().bytes = this.module.HEAPU8.slice(at, at + size);
      },
      ringbound_take: (/** @type {number} */ at) => this.module.HEAPU8.set(tool().bytes, at),
      ringbound_ask: () => (tool().hear() ? tool().bytes.length : -1),
      emscripten_resize_heap: (/** @type {number} */ size) =>
        this.#tool?.check(size >>> 0) !== false && grow(size),
      proc_exit: (/** @type {number} */ code) => {
        this.ending ||= `exited with code ${code}`;
        throw new Error(this.ending);
      },
    });
  }

  #connect() {
    const { module } = this;
    module.FS.open("/dev/null", "w");
    [0, 1, 2].forEach((stream) => redirect(module.FS, stream, (bytes) => this.#tool?.print(bytes)));
    redirect(module.FS, LAST_WORDS, (bytes) => (this.lastWords += String.fromCharCode(...bytes)));
    // CPython reads its signals from this every few dozen instructions. Where the engine has had
    // enough, the package's handler of SIGALRM names the line and exits, as in a child process.
    module.Py_EmscriptenSignalBuffer = Object.defineProperty({}, 0, {
      get: () => (this.#mayGoOn() ? 0 : SIGALRM),
      set() {},
    });
    module.HEAPU8[module._Py_EMSCRIPTEN_SIGNAL_HANDLING] = 1;
  }

  #mayGoOn() {
    const now = performance.now();
    if (now < this.#checkAt || !this.#tool) {
      return true;
    }
    this.#checkAt = now + CHECK_MILLISECONDS;
    return this.#tool.check(this.module._sbrk(0));
  }
}
