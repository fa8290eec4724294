// The keyboard. The help in page.html lists these keys.

import { byId, inputById } from "viewer/dom.js";
import { switchTheme } from "viewer/theme.js";

/** @import {Cursor} from "viewer/cursor.js" */

const EDITING_KEYS = /^(\d|ArrowLeft|ArrowRight|Home|End)$/;

/**
 * Whether the focused control needs the key for itself. Space presses a control only for a reader
 * who came to it with Tab.
 * @param {KeyboardEvent} event
 * @param {boolean} hasTabbed
 */
function belongsToControl({ target, key }, hasTabbed) {
  const isOn = (/** @type {string} */ selector) =>
    target instanceof Element && target.matches(selector);
  return isOn("#step")
    ? EDITING_KEYS.test(key)
    : hasTabbed && key === " " && isOn("button, select, summary");
}

function dropFocus() {
  if (document.activeElement instanceof HTMLElement) {
    document.activeElement.blur();
  }
}

/**
 * @param {Cursor} cursor
 * @param {number} stride
 * @returns {Record<string, (() => void) | undefined>}
 */
function actions(cursor, stride) {
  const { execution, event, showsPast } = cursor.frame;
  const press = (/** @type {string} */ id) => () => document.getElementById(id)?.click();
  return {
    arrowright: () => cursor.move(stride),
    arrowleft: () => cursor.move(-stride),
    home: press("first"),
    end: press("last"),
    " ": press("play"),
    "]": press("leap-forward"),
    "[": press("leap-back"),
    ".": press("part-next"),
    ",": press("part-back"),
    n: () => cursor.goToEvent(execution.next[event]),
    p: () => cursor.goToEvent(execution.previous[event]),
    s: () => cursor.goToEvent(execution.sentAt[execution.received[event]]),
    c: () => cursor.showPast(!showsPast),
    v: () => cursor.goToFault(),
    r: press("rejected"),
    "+": press("zoom-in"),
    "=": press("zoom-in"),
    "-": press("zoom-out"),
    0: press("zoom-all"),
    1: press("zoom-here"),
    t: switchTheme,
    "?": () => byId("help").togglePopover(),
  };
}

/** @param {Cursor} cursor */
export function bindKeys(cursor) {
  let hasTabbed = false;
  let isTyping = false;
  addEventListener("pointerdown", () => (hasTabbed = isTyping = false));
  // After a click on the box's own arrows, the keys are the page's again.
  byId("step").addEventListener("change", () => isTyping || dropFocus());
  addEventListener("keydown", (event) => {
    isTyping = true;
    hasTabbed ||= event.key === "Tab";
    if (event.key === "Escape") {
      inputById("step").value = String(cursor.frame.step);
    }
    if (event.key === "Escape" || (event.key === "Enter" && event.target === byId("step"))) {
      dropFocus();
    }
    // Many keyboards need AltGr or Option for the brackets.
    const isShortcut =
      event.metaKey || ((event.ctrlKey || event.altKey) && !"[]".includes(event.key));
    const action = actions(cursor, event.shiftKey ? 10 : 1)[event.key.toLowerCase()];
    if (action && !isShortcut && !belongsToControl(event, hasTabbed)) {
      event.preventDefault();
      if (!hasTabbed) {
        dropFocus();
      }
      action();
    }
  });
}
