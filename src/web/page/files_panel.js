// The controls above the editor.

import { button, byId, html, inputById, redraw } from "viewer/dom.js";

import { askReader } from "./dialog.js";
import { download } from "./download.js";
import { site } from "./site.js";
import { builtInNamed, faultOfName, LARGEST_FILE } from "./workspace.js";

/** @import {Editor} from "./editor.js" */
/** @import {Workspace} from "./workspace.js" */

const EXAMPLE_TASK = "?"; // No name begins so.
const examples = [site.assignment?.starter ?? [], site.starter, site.mistake, site.examples].flat();

/**
 * @param {string} label
 * @param {string[]} names
 * @param {string} prefix Of their values.
 */
function group(label, names, prefix = "") {
  const options = names.map((name) => html("option", { value: prefix + name }, name));
  return names.length > 0 && html("optgroup", { label }, ...options);
}

/**
 * @param {Workspace} workspace
 * @param {string} name
 */
function helperBox(workspace, name) {
  const { question } = workspace;
  const checked = question.helpers.includes(name);
  const box = html("input", { type: "checkbox", id: `helper-${name}`, checked });
  box.onchange = () => {
    question.helpers = question.helpers.filter((each) => each !== name).concat(checked ? [] : name);
    workspace.noteChange();
  };
  return html("label", {}, box, ` Let it import ${name}`);
}

/**
 * @param {Workspace} workspace
 * @param {Editor} editor
 */
export function drawFiles(workspace, editor) {
  const { algorithm, shown, question, linked } = workspace;
  const task = String(question.options.task ?? "");
  const own = [...new Set([...workspace.names(), algorithm])].filter((name) => !builtInNamed(name));
  const label = linked ? "From the link" : "Your files";
  const builtIns = site.builtIns.map(({ name }) => name);
  redraw("algorithm", group(label, own), group("Built in", builtIns));
  inputById("algorithm").value = algorithm;
  const tasks = own.filter((name) => name.endsWith(".py") && name !== algorithm);
  redraw(
    "task",
    html("option", { value: "" }, "election"),
    group(
      "Built in",
      [...new Set([...site.builtInTasks, task])].filter((name) => name && !tasks.includes(name)),
    ),
    group(label, tasks),
    group(
      "Examples",
      Object.keys(site.tasks).filter((name) => !own.includes(name)),
      EXAMPLE_TASK,
    ),
  );
  inputById("task").value = task;

  const imported = workspace.importedFiles();
  const inUse = new Set([
    algorithm,
    shown,
    ...Object.keys(workspace.filesFor(workspace.words())),
    ...imported,
  ]);
  const tab = (/** @type {string} */ name) => {
    const show = () => {
      workspace.shown = name;
      workspace.noteChange();
    };
    return button({ id: `tab-${name}`, "aria-pressed": String(name === shown) }, show, name);
  };
  redraw(
    "tabs",
    ...[...inUse]
      .sort((first, second) =>
        first === algorithm ? -1 : second === algorithm ? 1 : first.localeCompare(second),
      )
      .map(tab),
  );
  redraw("helpers", ...imported.map((name) => helperBox(workspace, name)));

  const builtIn = builtInNamed(shown);
  const heading = builtIn && `// Built in, so it cannot be edited: ${builtIn.summary}.\n\n`;
  editor.show(
    shown,
    builtIn ? heading + builtIn.source : (workspace.read(shown) ?? ""),
    Boolean(builtIn),
  );
  inputById("save-file").disabled = Boolean(builtIn);
  inputById("rename-file").disabled = inputById("delete-file").disabled = Boolean(
    builtIn || linked,
  );
}

/** @param {Workspace} workspace */
export function saveShown(workspace) {
  const text = workspace.read(workspace.shown);
  if (text !== undefined) {
    download(workspace.shown, text);
  }
}

/**
 * @param {Workspace} workspace
 * @param {File} file
 * @param {(trace: Uint8Array) => void} viewTrace
 */
async function openFile(workspace, file, viewTrace) {
  const isJson = /\.json$/i.test(file.name);
  if (isJson && /^\s*\{[^]*"format"\s*:\s*"ringbound/.test(await file.slice(0, 4096).text())) {
    viewTrace(new Uint8Array(await file.arrayBuffer()));
    return;
  }
  const fault = file.size > LARGEST_FILE ? "It is larger than 1 MiB." : faultOfName(file.name);
  if (fault) {
    throw new Error(fault);
  }
  const bytes = await file.arrayBuffer();
  let text;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("It is not text in UTF-8.");
  }
  showNewFile(workspace, file.name, text);
}

/**
 * A file that is no program, such as a graph, is shown beside the algorithm.
 * @param {Workspace} workspace
 * @param {string} wanted
 * @param {string} text
 */
function showNewFile(workspace, wanted, text) {
  if (workspace.linked) {
    workspace.resume();
  }
  const name = workspace.add(wanted, text);
  if (/\.py$/i.test(name)) {
    workspace.choose(name);
  } else {
    workspace.shown = name;
    workspace.noteChange();
  }
}

/**
 * @param {Workspace} workspace
 * @param {(trace: Uint8Array) => void} viewTrace
 */
export function bindFiles(workspace, viewTrace) {
  const faultOfNewName = (/** @type {string} */ name) => {
    const isTaken = workspace
      .names()
      .some((other) => `${other}/`.startsWith(`${name}/`) || name.startsWith(`${other}/`));
    return isTaken || builtInNamed(name) ? `There is a file ${name} already.` : faultOfName(name);
  };
  inputById("algorithm").onchange = () => workspace.choose(inputById("algorithm").value);
  inputById("task").onchange = () => {
    let { value } = inputById("task");
    if (value.startsWith(EXAMPLE_TASK)) {
      workspace.keepLinked();
      value = workspace.add(value.slice(1), site.tasks[value.slice(1)]);
    }
    workspace.question.options.task = value;
    if (!value) {
      delete workspace.question.options.task;
    }
    workspace.shown = workspace.read(value) === undefined ? workspace.algorithm : value;
    workspace.noteChange();
  };
  redraw(
    "examples",
    html("option", { value: "", disabled: true, selected: true }, "Examples…"),
    ...examples.map(({ name, summary }, at) =>
      html("option", { value: at }, `${name}: ${summary}`),
    ),
  );
  inputById("examples").onchange = () => {
    workspace.addExample(examples[Number(inputById("examples").value)]);
    inputById("examples").value = "";
  };

  byId("new-file").onclick = async () => {
    const name = await askReader("The new file's name", "Make it", "new.py", faultOfNewName);
    if (name) {
      showNewFile(
        workspace,
        name,
        name.endsWith(".py") ? site.starter.files[site.starter.name] : "",
      );
    }
  };
  byId("open-file").onclick = () => byId("chooser").click();
  byId("chooser").onchange = async () => {
    for (const file of [...(inputById("chooser").files ?? [])]) {
      await openFile(workspace, file, viewTrace).catch(({ message }) =>
        workspace.warn(`${file.name} has not been opened. ${message}`),
      );
    }
    inputById("chooser").value = "";
  };
  byId("save-file").onclick = () => saveShown(workspace);
  byId("rename-file").onclick = async () => {
    const { shown } = workspace;
    const faultOf = (/** @type {string} */ name) => (name === shown ? "" : faultOfNewName(name));
    const name = await askReader(`A new name for ${shown}`, "Rename", shown, faultOf);
    if (name && name !== shown) {
      workspace.renameShown(name);
    }
  };
  byId("delete-file").onclick = async () => {
    if ((await askReader(`Delete ${workspace.shown} for good?`, "Delete")) !== undefined) {
      workspace.deleteShown();
    }
  };
}
