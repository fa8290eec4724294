// The claim of a proof and its argument, a part at a time, with the second of two executions.

import { claim, parts } from "viewer/argument.js";
import { Cursor, Frame } from "viewer/cursor.js";
import { mountDiagram } from "viewer/diagram_panel.js";
import { button, byId, html, redraw, svg, withCode } from "viewer/dom.js";
import { mountNetworkPanel } from "viewer/network_panel.js";
import { mainScene } from "viewer/scene.js";
import { faultStep, networkKind } from "viewer/trace.js";
import { grouped, printable } from "viewer/words.js";

/** @import {Attributes, Child} from "viewer/dom.js" */
/** @import {Stop} from "viewer/scene.js" */

/**
 * The step of `other` that goes with a step of `stop`. Both begin together, are at their own steps
 * together, and end together.
 * @param {number} step
 * @param {Stop} stop
 * @param {Stop} other
 */
function matchingStep(step, stop, other) {
  const [rest, otherRest] = [stop, other].map((one) => one.scene.execution.length - one.step);
  return step < stop.step
    ? Math.floor((step * other.step) / stop.step)
    : other.step + Math.floor(((step - stop.step) * otherRest) / (rest || 1));
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Child[]} remarks
 */
function picture(id, title, ...remarks) {
  const heading = html("h2", {}, title, html("span", { class: "view-name" }));
  return html(
    "section",
    { class: "beside" },
    html("div", { class: "heading" }, heading, ...remarks),
    html(
      "div",
      { id: `${id}-frame`, class: "frame" },
      svg("svg", { id, role: "img", "aria-label": `${title}, in the second execution` }),
      html("span", { class: "aside thinning" }),
    ),
  );
}

/** @param {Cursor} cursor */
function mountComparison(cursor) {
  const close = () => {
    const { scene, step } = cursor.frame;
    cursor.show(new Frame(mainScene, scene === mainScene ? step : 0));
  };
  byId("pictures").lastElementChild?.before(
    picture(
      "beside-ring",
      networkKind === "ring" ? "Ring" : "Graph",
      html("span", { id: "beside-leaders", class: "aside" }),
    ),
    picture(
      "beside-diagram",
      "Space and time",
      html("span", { id: "beside-step", class: "aside" }),
      button({ id: "close-beside" }, close, "Close"),
    ),
  );
  const second = new Cursor();
  mountNetworkPanel(second, "beside-");
  mountDiagram(second, "beside-");
  second.watch(({ step, execution }) =>
    redraw("beside-step", `step ${grouped(step)} of ${grouped(execution.length)}`),
  );
  cursor.watch((frame) => {
    const part = parts.find(({ stop }) => stop === frame.stop);
    byId("pictures").classList.toggle("compared", part?.beside !== undefined);
    if (part?.beside) {
      const step = matchingStep(frame.step, part.stop, part.beside);
      second.show(new Frame(part.beside.scene, step, { stop: part.beside }));
    }
  });
}

/** @param {boolean} showsAll */
function showAll(showsAll) {
  byId("parts").classList.toggle("all", showsAll);
  byId("all-parts").setAttribute("aria-pressed", String(showsAll));
}

/**
 * The list folds up, to leave room for the pictures.
 * @param {Cursor} cursor
 * @param {number} index
 */
function goToPart(cursor, index) {
  showAll(false);
  cursor.goToStop(parts[index].stop);
}

/** @param {Cursor} cursor */
function sentences(cursor) {
  return parts.map(({ text, legend, stop }) => {
    const keys = legend.map(({ name, kind }) =>
      html("span", { class: "key aside" }, html("i", { class: `swatch ${kind}` }), printable(name)),
    );
    const item = html("li", {}, html("span", {}, ...withCode(printable(text))), " ", ...keys);
    item.onclick = () => cursor.frame.stop === stop || goToPart(cursor, stop.index);
    return item;
  });
}

/** @param {Cursor} cursor */
export function mountArgumentPanel(cursor) {
  byId("argument").hidden = claim === "";
  redraw("claim", html("strong", {}, "Claim. "), ...withCode(printable(claim)));
  byId("walk").hidden = parts.length === 0;
  if (parts.some(({ beside }) => beside)) {
    mountComparison(cursor);
  }
  const items = sentences(cursor);
  redraw("parts", ...items);
  byId("all-parts").onclick = () => showAll(!byId("parts").matches(".all"));
  // A page that opens at a fault shows the way there as a whole.
  showAll(cursor.frame.stop?.key !== "argument" && faultStep() !== undefined);

  let read = 0; // It stays in sight while the reader looks elsewhere.
  cursor.watch(({ stop }) => {
    const part = parts.find((one) => one.stop === stop);
    read = part?.stop.index ?? read;
    /** @type {(index: number, words: string, attributes: Attributes & {id: string}) => Child} */
    const leadTo = (index, words, attributes) =>
      button(attributes, index in parts && (() => goToPart(cursor, index)), words);
    redraw(
      "part-turns",
      leadTo(read - 1, "‹", { id: "part-back", title: "The part before (,)" }),
      leadTo(part ? read + 1 : read, part ? "Next ›" : "Show ›", {
        id: "part-next",
        title: "Key: .",
      }),
    );
    redraw(
      "part-buttons",
      ...parts.map((one, at) =>
        leadTo(at, String(at + 1), { id: `part-${at + 1}`, "aria-pressed": String(one === part) }),
      ),
    );
    items.forEach((item, at) => {
      item.classList.toggle("read", at === read);
      item.classList.toggle("shown", parts[at] === part);
    });
    for (const label of document.querySelectorAll(".view-name")) {
      const name = (label.closest(".beside") ? part?.beside : part?.stop)?.name;
      label.textContent = name ? `: ${printable(name)}` : "";
    }
  });
}
