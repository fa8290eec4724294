// The buttons, and the folded options, which are made from the engine's own declaration of them.

import { button, byId, html, inputById, redraw } from "viewer/dom.js";

import {
  BUTTONS,
  commandLine,
  commandNamed,
  commands,
  fixesSize,
  flagsLeftOut,
  optionsOf,
  sizeOf,
} from "./question.js";

/** @import {Option} from "./site.js" */
/** @import {Workspace} from "./workspace.js" */

export const TYPED = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };

/**
 * Setting it to what it is would move the caret.
 * @param {HTMLInputElement} input
 * @param {string} value
 */
export function showValue(input, value) {
  if (input.value !== value) {
    input.value = value;
  }
}

/** @param {Option} option */
function controlOf({ key, shape, value }) {
  const id = `option-${key}`;
  if (shape === "toggle") {
    return html("input", { id, type: "checkbox" });
  }
  if (shape === "value" && /^[a-z-]+(\|[a-z-]+)+$/.test(value)) {
    const choices = value.split("|").map((word) => html("option", {}, word));
    return html("select", { id }, html("option", { value: "" }, "(default)"), ...choices);
  }
  return html("input", { id, placeholder: value, ...TYPED });
}

/**
 * @param {Workspace} workspace
 * @param {Option} option
 */
function fieldOf(workspace, option) {
  const control = /** @type {HTMLInputElement} */ (controlOf(option));
  control.oninput = control.onchange = () => {
    const { command, sizes, options } = workspace.question;
    const value = option.shape === "toggle" ? control.checked : control.value;
    if (option.key === "n") {
      sizes[command] = control.value;
    } else if (value) {
      options[option.key] = value;
    } else {
      delete options[option.key];
    }
    workspace.noteChange();
  };
  const help = html("span", { class: "aside" }, option.help);
  return html("label", {}, html("code", {}, option.flag), control, help);
}

/** @param {Workspace} workspace */
function drawOptions(workspace) {
  const { question } = workspace;
  const options = optionsOf(question.command);
  if (byId("options").dataset.command !== question.command) {
    byId("options").dataset.command = question.command;
    redraw("options", ...options.map((option) => fieldOf(workspace, option)));
  }
  for (const { key, shape } of options) {
    const control = inputById(`option-${key}`);
    const value = key === "n" ? sizeOf(question, question.command) : question.options[key];
    if (shape === "toggle") {
      control.checked = Boolean(value);
    } else {
      showValue(control, String(value ?? ""));
    }
  }
  inputById("command").value = question.command;
  const count = Object.keys(question.options).length;
  redraw("more-summary", `More options${count ? ` (${count} set)` : ""}`);
}

/** @param {Workspace} workspace */
export function drawQuestions(workspace) {
  const { question } = workspace;
  for (const [command] of BUTTONS) {
    byId(`ask-${command}`).setAttribute("aria-current", String(command === question.command));
    const size = inputById(`size-${command}`);
    if (size) {
      showValue(size, sizeOf(question, command));
      size.disabled = fixesSize(question, command);
    }
  }
  drawOptions(workspace);
  redraw("command-line", commandLine(workspace.words()));
  const leftOut = flagsLeftOut(question).join(", ");
  byId("left-out").hidden = !leftOut;
  redraw("left-out", `This question is asked without ${leftOut}, which it does not take.`);
}

/**
 * @param {Workspace} workspace
 * @param {() => void} ask
 */
export function bindQuestions(workspace, ask) {
  const choose = (/** @type {string} */ command) => {
    workspace.question.command = command;
    workspace.noteChange();
  };
  const rows = BUTTONS.map(([command, words, firstSize]) => {
    const askThis = () => {
      choose(command);
      ask();
    };
    const size = html("input", {
      id: `size-${command}`,
      "aria-label": `n for: ${words}`,
      ...TYPED,
    });
    size.oninput = () => {
      workspace.question.sizes[command] = inputById(size.id).value;
      choose(command);
    };
    size.onkeydown = ({ key, ctrlKey, metaKey }) => {
      if (key === "Enter" && !ctrlKey && !metaKey) {
        askThis();
      }
    };
    return html(
      "div",
      {},
      button({ id: `ask-${command}`, title: commandNamed(command).summary }, askThis, words),
      firstSize !== "" && html("label", { title: "The number of processes" }, "n = ", size),
    );
  });
  redraw("questions", ...rows);
  redraw(
    "command",
    ...commands.map(({ name, summary }) => html("option", { value: name }, `${name}: ${summary}`)),
  );
  inputById("command").onchange = () => choose(inputById("command").value);
  byId("clear-options").onclick = () => {
    workspace.question.options = {};
    workspace.noteChange();
  };
  byId("options").onkeydown = ({ key, target, ctrlKey, metaKey }) => {
    if (key === "Enter" && target instanceof HTMLInputElement && !ctrlKey && !metaKey) {
      ask();
    }
  };
  byId("ask").onclick = ask;
}
