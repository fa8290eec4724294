// Where the reader is. Every control moves the cursor, and every panel draws its frame.

import { CausalPast } from "viewer/causality.js";
import { classesIn } from "viewer/classes.js";
import { Configuration } from "viewer/configuration.js";
import { NEVER, NONE } from "viewer/execution.js";
import { clamp } from "viewer/numbers.js";
import { mainScene } from "viewer/scene.js";
import { culprits, faultStep, isFaultCutOff, trace } from "viewer/trace.js";

/** @import {Scene, Stop} from "viewer/scene.js" */

export class Frame {
  /**
   * @param {Scene} scene
   * @param {number} step How many events have happened.
   * @param {{stop?: Stop, showsPast?: boolean}} options
   */
  constructor(scene, step, { stop, showsPast = false } = {}) {
    const { execution } = scene;
    this.scene = scene;
    this.execution = execution;
    this.step = clamp(step, 0, execution.length);
    /** The event that has just happened, and its process. Both are NONE at step 0. */
    this.event = this.step - 1;
    this.process = execution.process[this.event] ?? NONE;
    /** The same process, unless a message was lost on the way to it. */
    this.actor = execution.isLoss(this.event) ? NONE : this.process;
    this.round = execution.events[this.event]?.round;
    this.configuration = new Configuration(execution, this.step);
    this.showsPast = showsPast;
    this.stop = stop ?? scene.stopAt?.(this.step);
    this.marks = this.stop?.marks(this.step) ?? [];
    this.classes = scene.name ? undefined : classesIn(this.round ?? 0);
    this.isAtFault = !scene.name && !isFaultCutOff && this.step >= (faultStep() ?? Infinity);
    this.culprits = new Set(this.isAtFault ? culprits() : []);
    /** The process that the panels keep in sight: the one at fault sooner than a bystander. */
    this.focus = this.culprits.has(this.process)
      ? this.process
      : ([...this.culprits][0] ?? this.process);
    /** The earlier faults, at a violation. One causes it by what then does not happen. */
    this.causes = this.isAtFault ? execution.faults.filter((event) => event < this.event) : [];
    this.past =
      showsPast && this.step > 0
        ? new CausalPast(execution, [...this.causes, this.event])
        : undefined;
    const handled = this.isAtFault ? trace.error?.handling?.message : undefined;
    /** The message in flight whose handler fails in the next step, or NONE. */
    this.failing = handled !== undefined && execution.endedAt[handled] === NEVER ? handled : NONE;
  }

  /**
   * Whether nothing may cross the edge yet.
   * @param {number} edge
   */
  isGap(edge) {
    return this.step <= this.scene.joinedAt[edge] && edge !== this.stop?.joined;
  }
}

/** The fault if there is one, with its causal past unless its last event is a bystander's. */
export function openingFrame() {
  const frame = new Frame(mainScene, faultStep() ?? 0);
  const isInvolved =
    !trace.error && (frame.culprits.size === 0 || frame.culprits.has(frame.process));
  return new Frame(mainScene, frame.step, { showsPast: frame.isAtFault && isInvolved });
}

export class Cursor {
  frame = new Frame(mainScene, 0);
  /** @type {((frame: Frame) => void)[]} */
  #watchers = [];

  /** @param {(frame: Frame) => void} watcher Called now, and after every move. */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher(this.frame);
  }

  /** @param {Frame} frame */
  show(frame) {
    this.frame = frame;
    this.#watchers.forEach((watcher) => watcher(frame));
  }

  /**
   * @param {number} step
   * @param {boolean} showsPast
   */
  goTo(step, showsPast = this.frame.showsPast) {
    const { scene, stop } = this.frame;
    this.show(new Frame(scene, step, { stop: stop?.lasts ? stop : undefined, showsPast }));
  }

  /** @param {number} steps */
  move(steps) {
    this.goTo(this.frame.step + steps);
  }

  /**
   * Goes to just after an event, unless it is NONE.
   * @param {number} event
   * @param {boolean} showsPast
   */
  goToEvent(event, showsPast = this.frame.showsPast) {
    if (event >= 0) {
      this.goTo(event + 1, showsPast);
    }
  }

  /** @param {Stop | undefined} stop */
  goToStop(stop) {
    if (stop) {
      this.show(new Frame(stop.scene, stop.step, { stop }));
    }
  }

  goToFault() {
    if (faultStep() !== undefined) {
      this.show(openingFrame());
    }
  }

  /** @param {boolean} showsPast */
  showPast(showsPast) {
    const { scene, step, stop } = this.frame;
    this.show(new Frame(scene, step, { stop, showsPast }));
  }

  /**
   * Goes to the next or the last end of a round, or moment that has a name.
   * @param {1 | -1} direction
   */
  leap(direction) {
    const { execution, scene, step } = this.frame;
    const isAhead = direction > 0;
    const ends = execution.roundStarts.concat(
      scene.barriers.filter(({ label }) => label).map(({ event }) => event),
    );
    ends.sort((one, other) => one - other);
    const end = isAhead ? ends.find((at) => at > step) : ends.findLast((at) => at < step);
    this.goTo(end ?? direction * Infinity);
  }
}
