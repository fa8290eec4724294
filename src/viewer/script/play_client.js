// The page's side of `ringbound play`. The server decides everything; this keeps its last answers.

import { Frame } from "viewer/cursor.js";
import { NEVER } from "viewer/execution.js";
import { mountHeader } from "viewer/header.js";
import { sendUntilAnswered } from "viewer/play_retry.js";
import { recall, remember } from "viewer/play_session.js";
import { mainScene, renewMainScene } from "viewer/scene.js";
import { layouts, trace } from "viewer/trace.js";

/** @import {Cursor} from "viewer/cursor.js" */
/** @import {Trace} from "viewer/trace.js" */

/** @typedef {{kind: string, process: number, port: string | number, place: number, message?: number}} Action */
/** @typedef {{most: number | null, fewest: number | null, can_fail: boolean}} Prospect Null is no bound. */
/** @typedef {{work?: number, unit?: string, failure?: string}} Progress */
/** @typedef {{action: Action, coins: number[], prospect: Prospect}} Choice */

/**
 * @typedef {object} Stretch Steps without a fork.
 * @property {number} node The last.
 * @property {number} level
 * @property {number} after The step after which it parts from the others.
 * @property {number} to
 * @property {Action} action The first.
 * @property {string} body The JSON of the first action's message, if it has one.
 * @property {number[]} coins
 * @property {number} sent
 * @property {number} in_flight
 * @property {number} forks
 * @property {number} [leader]
 * @property {boolean} has_ended
 * @property {string} [violation]
 */

/**
 * @typedef {object} Status
 * @property {number} version
 * @property {string} [load_error]
 * @property {Progress & {node: number, prospect?: Prospect, choices?: Choice[], lines?: string[]}} [labels]
 * @property {Progress & {most?: number | null, rests_on_values?: boolean}} [worst]
 */

/**
 * @typedef {object} View
 * @property {number} version
 * @property {string} news
 * @property {boolean} has_source
 * @property {boolean} reads_weights
 * @property {number} last The last node, which may be a step that fails.
 * @property {number[]} bookmark The same place in every version.
 * @property {Trace["ring"]} ring
 * @property {Partial<Trace>} closing
 * @property {number} kept How many of the page's steps stay. `nodes` and `events` follow them.
 * @property {number[]} nodes
 * @property {string[]} events
 * @property {number} step
 * @property {Action[]} actions
 * @property {Stretch[]} stretches
 * @property {number} sent
 * @property {number} [bound]
 * @property {string} [no_bound_because]
 * @property {string} [sides] Of a coin that has to be picked first.
 * @property {boolean} [paused]
 * @property {string} [text] Of a download.
 */

/**
 * @typedef {object} Paste The edge that was released last.
 * @property {number} edge
 * @property {number} step
 * @property {number} node Of that step.
 * @property {number} [version]
 * @property {number} [rival] The deliveries of the paste at the other edge.
 */

const POLL_MILLISECONDS = 250;

export class Client {
  /** @type {Status} */
  status = { version: 0 };
  /** @type {View | undefined} */
  view;
  /** By step, the nodes of the line that is shown. */
  nodes = [0];
  /** @type {Set<number>} */
  held = new Set();
  wantsLabels = false;
  /** @type {boolean | undefined} Until the player chooses, it is shown where T(n) applies. */
  wantsGuide;
  /** Whether the server has stopped answering, for now. */
  isAway = false;
  /** What made this version. */
  news = "";
  /** Why the last request was refused. */
  refusal = "";
  /** @type {Map<number, number>} For the end of each move of many steps, where it began. */
  #origins = new Map();
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  #pending = 0;
  /** @type {number[] | undefined} */
  #bookmark;
  /** @type {Paste | undefined} */
  #paste;

  /**
   * @param {Cursor} cursor
   * @param {() => void} draw
   */
  constructor(cursor, draw) {
    this.cursor = cursor;
    const { bookmark, held, paste, wantsGuide, wantsLabels = false } = recall();
    Object.assign(this, { held: new Set(held), wantsGuide, wantsLabels });
    this.#bookmark = bookmark;
    this.#paste = paste;
    this.draw = () => {
      remember({
        bookmark: this.#bookmark,
        held: [...this.held],
        paste: this.#paste,
        wantsGuide: this.wantsGuide,
        wantsLabels: this.wantsLabels,
      });
      draw();
    };
  }

  start() {
    this.cursor.watch(() => {
      this.refusal = "";
      this.#catchUp();
    });
    setInterval(() => this.#poll(), POLL_MILLISECONDS);
  }

  get node() {
    return this.nodes[this.cursor.frame.step];
  }

  /** Whether the view is of the step that the cursor is at. */
  get isCurrent() {
    return this.view?.step === this.cursor.frame.step;
  }

  get actions() {
    return this.isCurrent ? (this.view?.actions ?? []) : [];
  }

  get labels() {
    const { labels } = this.status;
    return this.wantsLabels && labels?.node === this.node ? labels : undefined;
  }

  /** If it lies on the way to this step. */
  get paste() {
    const paste = this.#paste;
    const isOnTheWay =
      paste?.version === this.view?.version &&
      paste !== undefined &&
      paste.step <= this.cursor.frame.step &&
      this.nodes[paste.step] === paste.node;
    return isOnTheWay && !this.held.has(paste.edge) ? paste : undefined;
  }

  /** @param {Action} action */
  isHeld({ kind, message }) {
    const { execution } = this.cursor.frame;
    return message !== undefined && kind !== "lose" && this.held.has(execution.edge(message));
  }

  /**
   * Requests go one at a time, each about the node that was shown when it was made.
   * @param {string} verb
   * @param {Record<string, unknown>} details
   * @returns {Promise<View | undefined>}
   */
  ask(verb, details = {}) {
    const request = { do: verb, version: this.view?.version, node: this.node, ...details };
    return this.#inTurn(async () => {
      const reply = await this.#post({
        ...request,
        last: this.view?.last,
        bookmark: this.#bookmark,
        labels: this.wantsLabels,
      });
      if (reply) {
        this.refusal = "";
        this.status = reply;
        this.#show(reply, verb !== "view" || "node" in details);
      }
      if (reply && (verb === "run" || verb === "line") && this.node !== request.node) {
        this.#origins.set(this.node, request.node);
      }
      return reply;
    });
  }

  /**
   * The text of the execution that is shown.
   * @param {"trace" | "page"} verb
   */
  async download(verb) {
    const reply = await this.#inTurn(() => this.#post({ do: verb, bookmark: this.#bookmark }));
    return reply?.text;
  }

  run() {
    this.ask("run", { held: [...this.held] });
  }

  undo() {
    const node = this.#origins.get(this.node) ?? this.nodes[this.cursor.frame.step - 1];
    this.#origins.delete(this.node);
    this.ask("undo", { node: trace.error ? this.node : (node ?? 0) });
  }

  /** @param {boolean} wantsLabels */
  showLabels(wantsLabels) {
    this.wantsLabels = wantsLabels;
    this.ask("view");
  }

  /** @param {number} edge */
  toggleHold(edge) {
    const { step } = this.cursor.frame;
    if (this.held.delete(edge)) {
      this.#paste = { edge, step, node: this.node, version: this.view?.version };
    } else {
      this.held.add(edge);
    }
    this.#renewScene(step);
  }

  /**
   * Goes back to a step, with just these edges held. The later steps stay as a branch.
   * @param {number} step
   * @param {number[]} edges
   * @param {{edge: number, rival?: number}} [paste] The one that is then being made.
   */
  holdFrom(step, edges, paste) {
    const node = this.nodes[step];
    this.held = new Set(edges);
    this.#paste = paste && { ...paste, step, node, version: this.view?.version };
    this.#renewScene(this.cursor.frame.step);
    this.ask("undo", { node });
  }

  /**
   * @template Result
   * @param {() => Promise<Result>} work
   */
  #inTurn(work) {
    this.#pending++;
    const done = this.#last.then(work).finally(() => {
      this.#pending--;
      this.#catchUp();
    });
    this.#last = done.catch(reportError);
    return done;
  }

  /**
   * @param {object} request
   * @returns {Promise<(Status & View) | undefined>}
   */
  async #post(request) {
    const reply = await sendUntilAnswered(request, () => {
      this.isAway = true;
      this.draw();
    });
    this.isAway = false;
    this.refusal = reply.refused ?? this.refusal;
    return reply.refused === undefined ? reply : undefined;
  }

  #poll() {
    if (this.#pending === 0) {
      this.#inTurn(async () => {
        const status = (await this.#post({ do: "status" })) ?? this.status;
        this.refusal = status.version === this.status.version ? this.refusal : "";
        this.status = status;
      });
    }
  }

  #catchUp() {
    const isStale = !this.isCurrent || this.view?.version !== this.status.version;
    if (isStale && this.#pending === 0 && !this.refusal) {
      this.ask("view");
    }
    this.draw();
  }

  /**
   * @param {View} view
   * @param {boolean} hasMoved False if the reader may have gone on meanwhile.
   */
  #show(view, hasMoved) {
    const before = this.view;
    const isSameLine =
      view.version === before?.version &&
      view.kept === trace.events.length &&
      view.events.length === 0 &&
      JSON.stringify(view.closing) === JSON.stringify(before.closing);
    this.view = view;
    this.#bookmark = view.bookmark;
    const [{ edges, graph }] = layouts;
    if (graph && view.reads_weights) {
      graph.weights ??= edges.map((_, edge) => String(edge + 1));
    }
    if (view.version !== before?.version) {
      this.news = view.news;
      this.#origins.clear();
    }
    if (isSameLine) {
      if (hasMoved) {
        this.cursor.goTo(view.step);
      }
      return;
    }
    this.nodes = this.nodes.slice(0, view.kept + 1).concat(view.nodes);
    const events = view.events.map((text) => ({ sends: [], ...JSON.parse(text) }));
    const open = { verdict: undefined, violation: undefined, error: undefined, loop: undefined };
    Object.assign(trace, open, view.closing, {
      ring: view.ring,
      events: trace.events.slice(0, view.kept).concat(events),
    });
    this.#renewScene(view.step);
    mountHeader(this.cursor);
  }

  /** @param {number} step */
  #renewScene(step) {
    renewMainScene();
    this.held.forEach((edge) => (mainScene.joinedAt[edge] = NEVER));
    this.cursor.show(new Frame(mainScene, step, { showsPast: this.cursor.frame.showsPast }));
  }
}
