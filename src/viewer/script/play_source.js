// The source of an algorithm in the sequential style, with the lines at which processes wait.

import { byId, html, redraw } from "viewer/dom.js";
import { range } from "viewer/numbers.js";
import { send } from "viewer/play_link.js";
import { waitingText, waitOf } from "viewer/waiting.js";
import { printable } from "viewer/words.js";

/** @import {Frame} from "viewer/cursor.js" */
/** @import {Client} from "viewer/play_client.js" */

const MOST_NAMES = 3;

/** @type {{version?: number, lines?: string[]}} */
let source = {};
/** @type {Frame} */
let shown;

export function sourceSection() {
  const heading = html(
    "div",
    { class: "heading" },
    html("h2", {}, "Source"),
    html("span", { id: "source-place", class: "aside" }),
  );
  const lines = html("div", { id: "source", class: "scrolls" });
  return html("section", { id: "source-section", hidden: "" }, heading, lines);
}

/**
 * By the number of a line, the processes that wait at it.
 * @param {Frame} frame
 */
function waitersByLine({ configuration, execution }) {
  /** @type {Map<number, number[]>} */
  const waiters = new Map();
  for (const process of range(0, execution.size)) {
    const wait = waitOf(configuration.state(process));
    if (wait && !wait.file) {
      waiters.set(Number(wait.line), [...(waiters.get(Number(wait.line)) ?? []), process]);
    }
  }
  return waiters;
}

function draw() {
  const { configuration, execution, focus } = shown;
  byId("source-section").hidden = !source.lines;
  const waiters = waitersByLine(shown);
  const rows = (source.lines ?? []).map((text, index) => {
    const here = waiters.get(index + 1) ?? [];
    const names = here.slice(0, MOST_NAMES).map((process) => execution.name(process));
    const more = here.length > MOST_NAMES ? [`+${here.length - MOST_NAMES}`] : [];
    return html(
      "tr",
      { class: here.includes(focus) ? "current" : here.length > 0 && "awaited" },
      html("td", { class: "waiters" }, [...names, ...more].join(" ")),
      html("th", {}, String(index + 1)),
      html("td", {}, html("code", {}, printable(text.replaceAll("\t", "    ")))),
    );
  });
  redraw("source", html("table", {}, ...rows));
  const place = waitingText(configuration.state(focus));
  redraw("source-place", place && `${execution.nameAndId(focus)} ${place}`);
  const marked = rows.find((row) => row.className === "current");
  if (marked) {
    byId("source").scrollTop = marked.offsetTop - byId("source").clientHeight / 2;
  }
}

/** @param {Client} client */
export async function drawSource({ cursor: { frame }, view }) {
  const version = view?.version; // It changes when the file is reloaded.
  shown = frame;
  if (!view?.has_source) {
    source = {};
  } else if (source.version !== version) {
    source.version = version;
    try {
      const { text } = await send({ do: "source" });
      source.lines = text.trimEnd().split(/\r\n?|\n/);
    } catch {
      source.version = undefined; // The next drawing asks again.
    }
  }
  draw();
}
