// Takes one question at a time to a worker, and its answer to the page.

// @ts-expect-error The build makes it.
import playLink from "built:play_link.txt";
import { redraw } from "viewer/dom.js";

import { showDone, showOutcome, showPrinted, showViewer, showWorking } from "./answer_panel.js";
import { Ended, reportOfEnd } from "./session.js";

/** @import {Outcome} from "./answer_panel.js" */
/** @import {Files} from "../worker/files.js" */
/** @import {Session} from "./session.js" */
/** @import {Workers} from "./workers.js" */

const FOLDER = "/work";
const PAGE = "trace.html";

/** One question, from its click to the next question or Cancel. */
export class Asking {
  /** @type {Session | undefined} */
  #session;
  #printed = "";
  #cancelling = new AbortController();
  #workers;

  /** @param {Workers} workers */
  constructor(workers) {
    this.#workers = workers;
  }

  get isCancelled() {
    return this.#cancelling.signal.aborted;
  }

  cancel() {
    this.#cancelling.abort();
    this.#session?.end();
  }

  /**
   * Shows the progress meanwhile. It may be called again, and never rejects.
   * @param {string[]} words
   * @param {Files} files
   * @param {{heading?: string, mostSeconds?: number}} options
   * @returns {Promise<Outcome>}
   */
  async answer(words, files, { heading = "Working…", mostSeconds = Infinity } = {}) {
    showWorking(heading);
    this.#printed = "";
    let [began, work] = [0, ""];
    const seconds = () => (performance.now() - began) / 1000;
    const clock = setInterval(() => {
      redraw("progress", began ? `${seconds().toFixed(0)} s${work}` : "waiting for the engine");
      if (began && seconds() > mostSeconds) {
        this.#session?.end(new Ended("time", `it had not finished after ${mostSeconds} s`));
      }
    }, 250);
    try {
      const session = await this.#freshSession();
      began = performance.now();
      session.onProgress = (progress) => {
        work = progress.work ? `: ${progress.work.toLocaleString("en")} ${progress.unit}` : "";
        showPrinted((this.#printed += progress.printed));
      };
      const { json, printed, written } = await session.ask({
        folder: FOLDER,
        files,
        engine: { words },
      });
      const outcome = { report: JSON.parse(json), printed: (this.#printed += printed), written };
      if (outcome.report.refused) {
        throw new Error(outcome.report.refused);
      }
      return await this.#withPage(session, outcome);
    } catch (error) {
      return { report: reportOf(error), printed: this.#printed, written: {} };
    } finally {
      clearInterval(clock);
      if (!this.isCancelled) {
        redraw("progress", began > 0 && `${seconds().toFixed(1)} s`);
      }
      if (words[0] !== "play") {
        this.#session?.end();
      }
      this.#workers.prepare();
    }
  }

  /**
   * Shows the game that the last answer has begun, until the next question.
   * @param {() => Files} changedFiles Since its last call. The game loads them as `play` does.
   */
  async play(changedFiles) {
    const session = /** @type {Session} */ (this.#session);
    const stop = (/** @type {unknown} */ error) => {
      if (!this.isCancelled) {
        showOutcome({ report: reportOf(error), printed: this.#printed, written: {} });
        showDone();
      }
    };
    try {
      const page = JSON.parse((await session.ask({ engine: {} })).json).replace(
        /("viewer\/play_link\.js": ")[^"]*/,
        `$1data:text/javascript,${encodeURIComponent(playLink)}`,
      );
      const frame = showViewer("The game", page);
      frame.scrollIntoView({ block: "nearest" });
      const relay = async (/** @type {MessageEvent} */ { source, data, ports }) => {
        if (source === frame.contentWindow) {
          const reply = await session.ask({ files: changedFiles(), engine: { play: data } });
          showPrinted((this.#printed += reply.printed));
          ports[0].postMessage(reply.json);
        }
      };
      addEventListener("message", (event) => relay(event).catch(stop), this.#cancelling);
    } catch (error) {
      stop(error);
    }
  }

  /** Cancel need not wait for the download. */
  async #freshSession() {
    const taken = this.#workers.take();
    const { signal } = this.#cancelling;
    const cancelled = new Promise((_, reject) =>
      signal.addEventListener("abort", () => {
        taken.then(
          (session) => session.end(),
          () => {},
        );
        reject(new Ended());
      }),
    );
    return (this.#session = /** @type {Session} */ (await Promise.race([taken, cancelled])));
  }

  /**
   * @param {Session} session
   * @param {Outcome} outcome
   * @returns {Promise<Outcome>}
   */
  async #withPage(session, outcome) {
    const trace =
      outcome.report.trace?.file ??
      Object.keys(outcome.written).find((name) => name.endsWith(".json"));
    if (trace) {
      const { json, written } = await session.ask({ engine: { words: viewingWords(trace) } });
      Object.assign(outcome.written, written);
      outcome.noPage = written[PAGE] ? undefined : JSON.parse(json).text;
    }
    const page = outcome.written[PAGE];
    return { ...outcome, page: page && new TextDecoder().decode(page) };
  }
}

/** @param {any} error */
function reportOf(error) {
  return reportOfEnd(error instanceof Ended ? error : new Ended("crash", String(error?.message)));
}

/** @param {string} name Of a trace. */
export function viewingWords(name) {
  return ["view", name, "-o", PAGE];
}
