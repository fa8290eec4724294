import { button, byId, redraw } from "viewer/dom.js";
import { switchTheme } from "viewer/theme.js";

import { marksOf, showDone, showOutcome } from "./answer_panel.js";
import { Asking, viewingWords } from "./asking.js";
import { drawChecks, runChecks } from "./assignment_panel.js";
import { askReader } from "./dialog.js";
import { Editor } from "./editor.js";
import { bindFiles, drawFiles, saveShown } from "./files_panel.js";
import { bundleIn, LINK_MARK, linkTo } from "./link.js";
import { bindNetwork, drawNetwork } from "./network_panel.js";
import { bindQuestions, drawQuestions } from "./questions_panel.js";
import { site } from "./site.js";
import { Workers } from "./workers.js";
import { Workspace } from "./workspace.js";

/** @import {Outcome} from "./answer_panel.js" */

const workspace = new Workspace();
const editor = new Editor(byId("editor"), (before, text) => workspace.edit(before, text));
const workers = new Workers((state, text) => {
  byId("engine").dataset.state = state;
  if (byId("engine").textContent !== text) {
    redraw("engine", text);
  }
});
/** @type {Asking | undefined} */
let asking;
/** @type {Record<string, string>} The files as they were for the answer that is shown. */
let asked = {};

/** @param {string} text */
function warn(text) {
  const close = () => (byId("notice").hidden = true);
  redraw("notice", `${text} `, button({ id: "close-notice" }, close, "Close"));
  byId("notice").hidden = false;
}

function changedFiles() {
  const now = Object.keys(asked).map((name) => [name, workspace.read(name) ?? asked[name]]);
  return Object.fromEntries(now.filter(([name, text]) => text !== asked[name]));
}

function draw() {
  drawFiles(workspace, editor);
  drawQuestions(workspace);
  drawNetwork(workspace);
  byId("linked").hidden = !workspace.linked;
  byId("stale").hidden = Object.keys(changedFiles()).length === 0;
  if (!workspace.linked && location.hash.startsWith(LINK_MARK)) {
    history.replaceState(null, "", location.pathname + location.search);
  }
  if (workspace.hasUnkeptFiles) {
    warn("This browser cannot keep your files, or has no room left. Save them before you leave.");
  }
}

/** @param {Outcome} outcome */
function show(outcome) {
  showOutcome(outcome);
  const marks = marksOf(outcome.report, Object.keys(asked));
  Object.keys(changedFiles()).forEach((name) => marks.delete(name));
  const faulty = [...marks.keys()].findLast((name) =>
    marks.get(name)?.some(({ severity }) => severity === "error"),
  );
  if (faulty && outcome.report.verdict === "error" && workspace.read(faulty) !== undefined) {
    workspace.shown = faulty;
    draw();
  }
  editor.mark(marks);
}

/**
 * Ends the question before it. Returns whether no other has begun meanwhile.
 * @param {Record<string, string>} files
 * @param {(own: Asking) => Promise<Outcome>} work
 */
async function begin(files, work) {
  asking?.cancel();
  const own = (asking = new Asking(workers));
  asked = files;
  editor.mark(new Map());
  draw();
  const outcome = await work(own);
  if (asking !== own) {
    return undefined;
  }
  show(outcome);
  return outcome;
}

function ask() {
  return askFor(workspace.words());
}

/** @param {string[]} words */
async function askFor(words) {
  const files = workspace.filesFor(words);
  const outcome = await begin(files, (own) => own.answer(words, files));
  if (words[0] === "play" && outcome?.report.verdict === "holds") {
    delete byId("verdict").dataset.verdict;
    redraw("verdict", "You are the scheduler");
    redraw("downloads");
    const { linked } = workspace;
    await asking?.play(() => {
      // A link's game must not be handed a saved file of the same name.
      const changed = workspace.linked === linked ? changedFiles() : {};
      asked = { ...asked, ...changed };
      byId("stale").hidden = Object.keys(changedFiles()).length === 0;
      return changed;
    });
  }
  finish(outcome);
}

/** @param {Outcome | undefined} outcome */
function finish(outcome) {
  if (outcome) {
    showDone();
  }
}

/** @param {Uint8Array} trace */
async function viewTrace(trace) {
  const name = "opened.json";
  finish(await begin({}, (own) => own.answer(viewingWords(name), { [name]: trace })));
}

async function checkWork() {
  const { algorithm } = workspace;
  const files = workspace.filesFor([algorithm]);
  const assignment = /** @type {NonNullable<typeof site.assignment>} */ (site.assignment);
  finish(await begin(files, (own) => runChecks(assignment, algorithm, files, own, show)));
}

async function share() {
  const { algorithm, question } = workspace;
  const link = await linkTo({ algorithm, question, files: workspace.filesFor(workspace.words()) });
  const text = "This link holds the files and the question, as they are now.";
  if (await askReader(text, "Copy", link)) {
    // Only a page that came by HTTPS has a clipboard.
    const copying = navigator.clipboard?.writeText(link) ?? Promise.reject();
    copying.catch(() => warn("This browser lets the page copy nothing. Copy the link by hand."));
  }
}

async function followAddress() {
  if (!location.hash.startsWith(LINK_MARK)) {
    workspace.resume();
    return;
  }
  try {
    workspace.openLink(await bundleIn(location.hash));
    byId("welcome").hidden = true;
  } catch {
    workspace.resume();
    warn("The link is damaged. Was a part of it cut off?");
  }
}

workspace.onChange = draw;
workspace.warn = warn;
bindFiles(workspace, viewTrace);
bindQuestions(workspace, ask);
bindNetwork(workspace, askFor);
byId("cancel").onclick = () => asking?.cancel();
byId("share").onclick = share;
byId("theme").onclick = switchTheme;
byId("ask-linked").onclick = ask;
byId("keep-linked").onclick = () => workspace.keepLinked();
byId("leave-linked").onclick = () => workspace.resume();
byId("check-work").onclick = checkWork;
byId("show-mistake").onclick = () => {
  workspace.addExample(site.mistake);
  ask();
};
addEventListener("keydown", (event) => {
  const action = { Enter: ask, s: () => saveShown(workspace) }[event.key];
  if (action && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    action();
  }
});
addEventListener("beforeunload", (event) => workspace.hasUnkeptFiles && event.preventDefault());
addEventListener("hashchange", followAddress);
if (site.assignment) {
  byId("welcome").hidden = true;
  drawChecks(site.assignment);
}
followAddress().then(() => document.body.classList.remove("loading"));
