// The page under `ringbound play`: the same panels, with the controls of the scheduler.

import { cursor } from "viewer/main.js";

import { button, byId, html, redraw, svg } from "viewer/dom.js";
import { drawActions } from "viewer/play_actions.js";
import { Client } from "viewer/play_client.js";
import { drawGuide } from "viewer/play_guide.js";
import { playHelp } from "viewer/play_help.js";
import {
  drawBound,
  drawBranches,
  drawNotices,
  drawOutlook,
  drawProgress,
} from "viewer/play_panels.js";
import { bindTargets, drawTargets } from "viewer/play_targets.js";
import { drawSource, sourceSection } from "viewer/play_source.js";
import { watchSize } from "viewer/sketch.js";
import { networkKind } from "viewer/trace.js";

/** @import {Child} from "viewer/dom.js" */

const INTRODUCTION =
  `You are the scheduler. Click a process to start it, a message to deliver it, or an edge's ${networkKind === "ring" ? "‖" : "‖ or weight"} to ` +
  "hold it shut. Drag a process onto another to swap their ids. Go back and choose again to branch.";

const client = new Client(cursor, draw);
/** @type {Map<(client: Client) => void, unknown[]>} */
const drawnFrom = new Map();

/**
 * A click on something that is replaced meanwhile is lost, so a panel is left alone if it can be.
 * @param {(client: Client) => void} panel
 * @param {unknown[]} sources
 */
function drawIfChanged(panel, ...sources) {
  if (!drawnFrom.get(panel)?.every((source, at) => source === sources[at])) {
    drawnFrom.set(panel, sources);
    panel(client);
  }
}

function draw() {
  const { view, status, isAway, refusal, wantsGuide, wantsLabels } = client;
  const summary = (/** @type {object | undefined} */ search) =>
    JSON.stringify(search && { ...search, work: 0, unit: "" });
  const labels = summary(client.labels);
  drawIfChanged(drawNotices, client.news, view?.paused, status.load_error, isAway, refusal);
  drawIfChanged(drawGuide, view, cursor.frame, wantsGuide);
  drawIfChanged(drawActions, view, cursor.frame, labels);
  drawIfChanged(drawTargets, view, cursor.frame, labels);
  drawIfChanged(drawOutlook, labels, wantsLabels);
  drawIfChanged(drawBranches, view);
  drawIfChanged(drawBound, view, cursor.frame.scene, summary(status.worst));
  drawIfChanged(drawSource, view, cursor.frame);
  drawProgress(client);
  document.body.style.setProperty("--above", `${byId("pictures").offsetTop}px`);
  document.body.dataset.current = String(client.isCurrent);
  for (const control of document.querySelectorAll(
    "#undo, #run, #guide, #targets, #choices, #play-row > :not(:last-child)",
  )) {
    control.toggleAttribute("inert", isAway);
  }
}

/**
 * @param {string} title
 * @param {Child} control
 * @param {Child[]} contents
 */
function section(title, control, ...contents) {
  const heading = html("div", { class: "heading" }, html("h2", {}, title), control);
  return html("section", {}, heading, ...contents);
}

/**
 * @param {"trace" | "page"} verb
 * @param {string} file
 * @param {string} words
 */
function download(verb, file, words) {
  const save = async () => {
    const text = await client.download(verb);
    if (text !== undefined) {
      const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
      html("a", { href, download: file }).click();
    }
  };
  return button({ id: `save-${verb}` }, save, words);
}

function toolbar() {
  const run = () => client.run();
  const toggleGuide = () => {
    client.wantsGuide = Boolean(byId("guide").hidden);
    client.draw();
  };
  return html(
    "div",
    { id: "player", class: "buttons" },
    button({ id: "undo", title: "Take the last move back (U)" }, () => client.undo(), "Undo"),
    button({ id: "run", title: "Oldest first, but for held edges (Q)" }, run, "Run until quiet"),
    button(
      { id: "show-guide", title: "The lower-bound proof, by hand" },
      toggleGuide,
      "Paste two lines",
    ),
    html("span", { id: "news", class: "aside", role: "status" }),
    download("trace", "execution.json", "Download the trace"),
    download("page", "execution.html", "Download as a page"),
  );
}

function layOut() {
  const [ring, , step] = byId("pictures").children;
  const choices = section(
    "Possible actions",
    button(
      { id: "labels", title: "Show what each action can still lead to (L)" },
      () => client.showLabels(!client.wantsLabels),
      "Labels",
    ),
    html("div", { id: "outlook", class: "buttons" }),
    html("div", { id: "actions", class: "scrolls" }),
  );
  choices.id = "choices";
  ring.after(choices);
  byId("pictures").before(toolbar(), html("div", { id: "guide", role: "status", hidden: "" }));
  byId("close-help").after(...playHelp());
  byId("pictures").after(
    sourceSection(),
    html(
      "div",
      { id: "play-row", class: "row" },
      section("Branches", undefined, html("div", { id: "branches", class: "scrolls" })),
      section(
        networkKind === "ring" ? "Messages against T(n)" : "Messages",
        undefined,
        html("div", { id: "bound", class: "scrolls" }),
      ),
      step,
    ),
  );
  byId("introduction").after(html("p", { id: "play-introduction", class: "aside" }));
  redraw("play-introduction", INTRODUCTION);
  byId("notices").before(html("div", { id: "play-notices", role: "alert" }));
  byId("ring-frame").append(svg("svg", { id: "targets", "aria-hidden": "true" }));
  document.body.append(
    html("div", { id: "chooser", popover: "manual" }),
    html("div", { id: "dragged", hidden: "" }),
  );
  document.body.classList.add("playing");
  byId("step").style.width = "7.5ch";
}

/** The browser's own way would close it again at the end of the click that opens it. */
function bindChooser() {
  const chooser = byId("chooser");
  const close = () => chooser.togglePopover(false);
  // A choice that is on offer is about one step.
  cursor.watch(close);
  addEventListener("pointerdown", (event) => event.composedPath().includes(chooser) || close());
  addEventListener("keydown", ({ key }) => key === "Escape" && close(), { capture: true });
  // The keys of the page would take the digits of a coin.
  chooser.onkeydown = (event) => event.stopPropagation();
}

function bindPlayKeys() {
  /** @type {Record<string, string | undefined>} */
  const controls = { u: "undo", q: "run", l: "labels" };
  addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
    const id = controls[key.toLowerCase()];
    if (id && !ctrlKey && !metaKey && !altKey && !client.isAway) {
      byId(id).click();
    }
  });
}

layOut();
bindTargets(client);
bindPlayKeys();
watchSize(byId("ring-frame"), () => drawTargets(client));
bindChooser();
client.start();
