// The instructor's checks, on the reader's own file.

import { button, byId, html, redraw } from "viewer/dom.js";

import { verdictLine } from "./answer_panel.js";
import { tracingKeys } from "./question.js";

/** @import {Outcome} from "./answer_panel.js" */
/** @import {Asking} from "./asking.js" */
/** @import {Assignment, Check} from "./site.js" */

// `grade` allows a check this long by default, and the browser may be that much slower.
const USUAL_SECONDS = 60;
const SLOWNESS = 2;
const REQUEST = "assignment/check.json";

/** @param {Outcome} outcome */
function earns({ report }) {
  return report.verdict === "holds";
}

/**
 * @param {Assignment} assignment
 * @param {Outcome[]} results Of the first checks.
 * @param {(outcome: Outcome) => void} show
 */
export function drawChecks({ title, description, checks }, results = [], show = () => {}) {
  byId("assignment").hidden = false;
  redraw("assignment-title", title);
  redraw("assignment-text", description);
  const earned = checks.map(({ points }, at) => (results[at] && earns(results[at]) ? points : 0));
  /** @type {(check: Check, at: number) => HTMLElement} */
  const row = ({ name, points }, at) => {
    const outcome = results.at(at);
    const verdict = outcome?.report.verdict;
    return html(
      "tr",
      {},
      html("td", {}, name),
      html("td", {}, outcome ? `${earned[at]} of ${points}` : `${points}`, " points"),
      html("td", { "data-verdict": verdict }, verdict),
      html(
        "td",
        {},
        outcome &&
          button(
            { id: `check-${at}`, title: verdictLine(outcome.report) },
            () => show(outcome),
            "Show",
          ),
      ),
    );
  };
  redraw("checks", ...checks.map(row));
  const sum = (/** @type {number[]} */ all) =>
    +all.reduce((total, each) => total + each, 0).toFixed(6);
  const most = sum(checks.map(({ points }) => points));
  redraw(
    "points",
    results.length === checks.length && html("strong", {}, `${sum(earned)} of ${most} points`),
  );
}

/**
 * Returns the outcome that matters most: the first that earns nothing, or else the last.
 * @param {Assignment} assignment
 * @param {string} algorithm
 * @param {Record<string, string>} files The reader's.
 * @param {Asking} asking
 * @param {(outcome: Outcome) => void} show
 */
export async function runChecks(assignment, algorithm, files, asking, show) {
  /** @type {Outcome[]} */
  const results = [];
  drawChecks(assignment);
  for (const { name, seconds, request } of assignment.checks) {
    const whole = { ...request, ...tracingKeys(request.command, String(request.n)), algorithm };
    const outcome = await asking.answer(
      ["request", REQUEST],
      { ...files, ...assignment.files, [REQUEST]: JSON.stringify(whole) },
      { heading: `Checking: ${name}`, mostSeconds: SLOWNESS * (seconds ?? USUAL_SECONDS) },
    );
    if (asking.isCancelled) {
      return outcome;
    }
    results.push(outcome);
    drawChecks(assignment, results, show);
  }
  return results.find((outcome) => !earns(outcome)) ?? results[results.length - 1];
}
