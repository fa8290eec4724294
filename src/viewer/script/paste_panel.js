// The panel of the tree of pastes: the current one stage by stage, and the count against the bound.

import { button, byId, html, redraw } from "viewer/dom.js";
import { clamp, percent } from "viewer/numbers.js";
import { pasteTree } from "viewer/paste_tree.js";
import {
  KEPT_TRIAL,
  STAGE_NAMES,
  UNTIL_QUIET,
  fallsShort,
  lineName,
  pastes,
  placeOf,
  rejectedTrial,
  stageOf,
  stages,
} from "viewer/pastes.js";
import { mainScene } from "viewer/scene.js";
import { labelSize, watchSize } from "viewer/sketch.js";
import { trace } from "viewer/trace.js";
import { counted, grouped, stretchName } from "viewer/words.js";

/** @import {Cursor, Frame} from "viewer/cursor.js" */
/** @import {Paste, Stage, Trial} from "viewer/pastes.js" */

/** @type {Frame | undefined} Where the reader left the execution for a rejected trial. */
let left;

/** @param {Stage} stage */
function stageStory({ paste, number }) {
  const { first, length, edge, quota } = paste;
  const half = (/** @type {number} */ from, /** @type {number} */ to) =>
    `${stretchName(from, to)}, ${from === to ? "starts" : "runs on its own up to its last quota"}.`;
  const goal = fallsShort(paste) ? "short of its quota of" : "up to its quota of";
  const open =
    length === trace.ring.ids.length
      ? `Edge ${length - 1}, from p${length - 1} to p0, stays open.`
      : `The edges before p${first} and after p${first + length - 1} stay open.`;
  return [
    `The left half, ${half(first, edge)}`,
    `The right half, ${half(edge + 1, first + length - 1)}`,
    "Both halves run until they are quiet. Then each of the two ways to join them is tried.",
    `Messages may now cross edge ${edge}. The kept trial runs ${goal} ${counted(quota, "delivery", "deliveries")}. ${open}`,
  ][number];
}

/** @param {Frame} frame */
function story(frame) {
  const { trial, stage, reached: step } = placeOf(frame);
  if (trial) {
    const { first, length, edge } = trial;
    return `The rejected trial joins p${first + length - 1} to p${first} instead, and edge ${edge} stays a gap. It is no part of the execution.`;
  }
  if (stage || step === 0) {
    return stage
      ? stageStory(stage)
      : "Each process begins as a line of its own. Press ] to paste them together, stage by stage.";
  }
  if (trace.truncated && pastes.length < trace.ring.ids.length - 1) {
    return "The trace was cut before the next paste was complete.";
  }
  if (!trace.open) {
    return "The lines run on, with no further paste.";
  }
  return step <= trace.open.events
    ? `The line runs on. Nothing has crossed edge ${trace.open.edge}, so no process can tell this ring from a larger one.`
    : `The ring is closed: messages may cross edge ${trace.open.edge}, and the election runs to its end.`;
}

/**
 * @param {Cursor} cursor
 * @param {Paste} paste
 */
function toggleRejected(cursor, paste) {
  if (!placeOf(cursor.frame).trial) {
    left = cursor.frame;
    cursor.goToStop(rejectedTrial(paste));
    byId("play").click();
  } else if (left) {
    cursor.show(left);
  } else {
    cursor.goToStop(stageOf(paste, UNTIL_QUIET));
  }
}

/**
 * The next or the last end of a stage, which is one of the same paste as long as that has any.
 * @param {Frame} frame
 * @param {1 | -1} direction
 */
function stageBeyond(frame, direction) {
  const { stage } = placeOf(frame);
  if (frame.scene.name || !stage) {
    const next = stages.at(direction > 0 ? 0 : -1);
    return !frame.scene.name && next && direction * (next.step - frame.step) >= 0
      ? next
      : undefined;
  }
  if (direction < 0) {
    return stageOf(stage.paste, stage.number - 1) ?? stages[stage.index - 1];
  }
  const following = pastes[stage.paste.index + 1];
  return stage.step > frame.step
    ? stage
    : (stageOf(stage.paste, stage.number + 1) ??
        stages.find(({ paste, step }) => paste === following && step >= stage.step));
}

/**
 * A button that would leave the paste says so.
 * @param {Cursor} cursor
 * @param {1 | -1} direction
 */
function drawLeap(cursor, direction) {
  const next = stageBeyond(cursor.frame, direction);
  const { current } = placeOf(cursor.frame);
  const unit = current && next && next.paste !== current ? "paste" : "stage";
  const id = direction > 0 ? "leap-forward" : "leap-back";
  redraw(id, direction > 0 ? `${next ? unit : "onward"} ›` : `‹ ${unit}`);
  byId(id).onclick = () => (next ? cursor.goToStop(next) : cursor.leap(direction));
}

/**
 * @param {Cursor} cursor
 * @param {Paste} paste
 */
function stageButtons(cursor, paste) {
  const { trial, stage } = placeOf(cursor.frame);
  const buttons = STAGE_NAMES.map((name, number) => {
    const target = stageOf(paste, number);
    const steps = counted(paste.stages[number + 1] - paste.stages[number], "step");
    return button(
      {
        id: `stage-${number + 1}`,
        title: `Go to the end of ${name} (${steps})`,
        "aria-pressed": String(target !== undefined && target === stage),
      },
      target !== undefined && (() => cursor.goToStop(target)),
      name,
    );
  });
  const rejected = button(
    {
      id: "rejected",
      "aria-pressed": String(trial !== undefined),
      title: "Play the rejected trial, or go back to the execution (R)",
    },
    () => toggleRejected(cursor, paste),
    trial ? "Back" : "Play rejected",
  );
  const isUnrecorded = paste.rejected !== undefined && paste.rejected.events === undefined;
  const excuse = html(
    "span",
    { id: "unrecorded", class: "aside" },
    "The rejected trial plays only for n ≤ 64.",
  );
  return html(
    "div",
    { class: "buttons" },
    ...buttons,
    isUnrecorded ? excuse : paste.rejected && stageOf(paste, UNTIL_QUIET) && rejected,
  );
}

/** @param {Paste} paste */
function trials({ kept, rejected, quota, edge, first, length }) {
  /** @type {(kind: string, joins: string, trial?: Trial) => HTMLElement} */
  const row = (kind, joins, trial) => {
    const cells = trial
      ? [trial.delivered, quota, trial.sent, trial.arc[0] + trial.arc[1]].map(grouped)
      : [kept ? "not tried" : "–", "", "", ""];
    return html(
      "tr",
      {},
      html("th", {}, html("i", { class: `swatch ${kind}` }), ` ${kind}`),
      ...[joins, ...cells].map((text) => html("td", {}, text)),
    );
  };
  const headings = ["trial", "joins", "delivers", "quota", "sends", "wakes"];
  return html(
    "table",
    { id: "trials" },
    html("tr", {}, ...headings.map((text) => html("th", {}, text))),
    row("kept", `p${edge}, p${edge + 1}`, kept),
    row("rejected", `p${first + length - 1}, p${first}`, rejected),
  );
}

/** @param {number} delivered */
function againstBound(delivered) {
  if (trace.bound === undefined) {
    return ["No bound applies."];
  }
  const hasShortfall = pastes.some(fallsShort);
  const name = `T(${trace.ring.ids.length})${hasShortfall ? " less the shortfall" : ""}`;
  return [
    html("b", {}, `${name} = ${grouped(trace.bound)}`),
    " deliveries before the ring is closed: ",
    delivered >= trace.bound ? "reached." : `${grouped(trace.bound - delivered)} to go.`,
  ];
}

/** @param {Frame} frame */
function progress(frame) {
  const { deliveredBy, sentBy, length } = mainScene.execution;
  const end = Math.min(trace.open?.events ?? length, length);
  const now = Math.min(placeOf(frame).reached, end);
  const quotas = pastes
    .map((paste) => paste.stages.slice(KEPT_TRIAL))
    .reduce((sum, [from, to]) => sum + clamp(now - from, 0, to - from), 0);
  const whole = Math.max(sentBy[end], trace.bound ?? 0);
  /** @type {(name: string, count: number) => HTMLElement[]} */
  const bar = (name, count) => [
    html("span", {}, name),
    html("b", { "data-count": `open ${name}` }, grouped(count)),
    html(
      "div",
      { class: "bar" },
      html("i", { style: `width: ${percent(count, whole)}` }),
      trace.bound !== undefined && html("u", { style: `left: ${percent(trace.bound, whole)}` }),
    ),
  ];
  return [
    html(
      "div",
      { class: "bars" },
      ...bar("in quotas", quotas),
      ...bar("delivered", deliveredBy[now]),
      ...bar("sent", sentBy[now]),
    ),
    html("p", { id: "against-bound" }, ...againstBound(deliveredBy[now])),
  ];
}

/** @param {Cursor} cursor */
export function mountPastePanel(cursor) {
  if (pastes.length === 0) {
    return;
  }
  byId("pastes").hidden = byId("leaps").hidden = false;
  const drawTree = () => {
    const levels = clamp(Math.floor(Math.log2(size.width / (5.4 * labelSize()))) + 1, 2, 4);
    redraw("tree", ...pasteTree(cursor, levels));
    const current = byId("tree").querySelector(".current");
    if (current instanceof HTMLElement) {
      byId("tree").scrollTop = current.offsetTop - size.height / 2;
    }
  };
  const size = watchSize(byId("tree"), drawTree);
  cursor.watch((frame) => {
    const { current, reached, trial } = placeOf(frame);
    left = trial && left;
    const paste = current ?? pastes.findLast((other) => other.stages[4] < reached);
    redraw(
      "paste-title",
      paste ? `${current ? "Pasting" : "After pasting"} ${lineName(paste)}` : "The construction",
    );
    redraw(
      "paste",
      paste && stageButtons(cursor, paste),
      paste && trials(paste),
      html("p", { id: "story" }, story(frame)),
    );
    drawLeap(cursor, -1);
    drawLeap(cursor, 1);
    redraw("progress", ...progress(frame));
    drawTree();
  });
}
