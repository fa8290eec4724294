// The two options that are not folded away: the network, and the proof.

import { button, byId, html, inputById, redraw } from "viewer/dom.js";

import { fixesSize, optionsOf, sizeOf } from "./question.js";
import { showValue, TYPED } from "./questions_panel.js";

/** @import {Workspace} from "./workspace.js" */

/** Values of --graph, and their words. The last three are there to be edited. */
const NETWORKS = [
  ["", "a ring"],
  ["path", "a path"],
  ["star", "a star"],
  ["complete", "the complete graph"],
  ["hypercube", "a hypercube"],
  ["trees", "every tree"],
  ["connected", "every connected graph"],
  ["grid:2x3", "a grid"],
  ["torus:3x3", "a torus"],
  ["0-1,0-2,1-2,2-3", "these edges, or a file"],
];
const PROOFS =
  optionsOf("adversary")
    .find(({ key }) => key === "proof")
    ?.value.split("|") ?? [];

/** @param {Workspace} workspace */
export function drawNetwork({ question }) {
  const graph = String(question.options.graph ?? "");
  const family = (/** @type {string} */ text) => text.replace(/:.*/, "");
  const [kind] =
    NETWORKS.find(([value]) => family(value) === family(graph)) ?? NETWORKS[NETWORKS.length - 1];
  const isTyping = document.activeElement === byId("graph");
  if (!isTyping) {
    inputById("graph-kind").value = kind;
    byId("graph").hidden = !/\d/.test(kind);
  }
  showValue(inputById("graph"), graph);
  byId("draw-graph").hidden = !graph;
  inputById("proof").value = String(question.options.proof ?? PROOFS[0]);
}

/**
 * @param {Workspace} workspace
 * @param {(words: string[]) => void} ask
 */
export function bindNetwork(workspace, ask) {
  /** @type {(key: string, value: string) => void} */
  const set = (key, value) => {
    workspace.question.options[key] = value;
    if (!value) {
      delete workspace.question.options[key];
    }
    workspace.noteChange();
  };
  const drawGraph = () => {
    const { question } = workspace;
    const size = fixesSize(question, "run")
      ? []
      : ["-n", sizeOf(question, question.command).match(/\d+$/)?.[0] ?? "5"];
    ask(["graph", String(question.options.graph), ...size, "-o", "graph.svg"]);
  };
  const kinds = NETWORKS.map(([value, words]) => html("option", { value }, words));
  const proofs = PROOFS.map((name) => html("option", {}, name));
  redraw(
    "network",
    html("label", {}, "Network ", html("select", { id: "graph-kind" }, ...kinds)),
    html("input", { id: "graph", "aria-label": "The graph", ...TYPED }),
    button({ id: "draw-graph" }, drawGraph, "Draw it"),
    html(
      "label",
      { hidden: proofs.length === 0 },
      "Proof ",
      html("select", { id: "proof" }, ...proofs),
    ),
  );
  byId("graph-kind").onchange = () => set("graph", inputById("graph-kind").value);
  byId("graph").oninput = () => set("graph", inputById("graph").value);
  byId("proof").onchange = () => {
    const { value } = inputById("proof");
    workspace.question.command = "adversary";
    set("proof", value === PROOFS[0] ? "" : value);
  };
}
