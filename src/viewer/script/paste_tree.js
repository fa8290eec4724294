// The tree of pastes. A deep one is folded, to show the way down to the current paste.

import { button, classNames, html } from "viewer/dom.js";
import {
  KEPT_TRIAL,
  UNTIL_QUIET,
  fallsShort,
  lineName,
  placeOf,
  roots,
  stageOf,
} from "viewer/pastes.js";
import { grouped } from "viewer/words.js";

/** @import {Cursor} from "viewer/cursor.js" */
/** @import {Paste} from "viewer/pastes.js" */

/**
 * @param {Cursor} cursor
 * @param {Paste} paste
 */
function cell(cursor, paste) {
  const { current, reached } = placeOf(cursor.frame);
  const [kept, rejected] = [paste.kept, paste.rejected].map((trial) =>
    grouped(trial?.delivered ?? "–"),
  );
  const quota = grouped(paste.quota);
  const looks = classNames({
    paste: true,
    current: paste === current,
    future: reached <= paste.stages[KEPT_TRIAL],
    short: fallsShort(paste),
  });
  return button(
    {
      id: `paste-${paste.index}`,
      class: looks,
      title: `${lineName(paste)}, pasted at edge ${paste.edge}: the kept trial gains ${kept}, the rejected ${rejected}, and the quota is ${quota}`,
    },
    () => cursor.goToStop(stageOf(paste, UNTIL_QUIET)),
    html("span", { class: "line" }, lineName(paste)),
    html("span", { class: "edge" }, `e${paste.edge}`),
    html("b", {}, kept),
    html("span", {}, `(${rejected})`),
    html("span", {}, `q${quota}`),
  );
}

/**
 * @param {Cursor} cursor
 * @param {Paste} paste
 * @param {number} levels
 * @returns {HTMLElement}
 */
function subtree(cursor, paste, levels) {
  const halves = levels > 1 ? paste.halves.map((half) => subtree(cursor, half, levels - 1)) : [];
  // A half of one process has no paste, but keeps its room.
  if (halves.length === 1) {
    const lone = html("div", { class: "subtree" });
    halves.splice(Number(paste.halves[0].first === paste.first), 0, lone);
  }
  return html(
    "div",
    { class: classNames({ subtree: true, folded: halves.length < paste.halves.length }) },
    cell(cursor, paste),
    halves.length > 0 && html("div", { class: "halves" }, ...halves),
  );
}

/**
 * @param {Cursor} cursor
 * @param {number} fitting How many levels of one tree fit side by side.
 */
export function pasteTree(cursor, fitting) {
  // A counterexample, or a trace that was cut, can end with several lines.
  const levels = Math.max(fitting - Number(roots.length > 1), 2);
  const current = placeOf(cursor.frame).current ?? roots[roots.length - 1];
  const path = [current];
  while (path[0].parent) {
    path.unshift(path[0].parent);
  }
  // The subtree in full view reaches to the current paste's halves, if it has any.
  const depth = Math.max(path.length - levels + Number(current.halves.length > 0), 0);
  if (depth === 0 && roots.length <= 2) {
    return [
      html("div", { class: "halves" }, ...roots.map((root) => subtree(cursor, root, levels))),
    ];
  }
  const rows = path.slice(0, depth + 1).map((onPath) => {
    const siblings = onPath.parent?.halves ?? roots;
    const cells = siblings.map((paste) =>
      html("div", { class: paste === onPath ? "subtree" : "subtree beside" }, cell(cursor, paste)),
    );
    return html("div", { class: "halves" }, ...cells);
  });
  const below = subtree(cursor, path[depth], levels).querySelector(".halves");
  return [...rows, below ?? undefined];
}
