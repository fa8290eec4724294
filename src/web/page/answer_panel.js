// Shows a report, with its trace, its plot and its downloads.

import { button, byId, html, redraw } from "viewer/dom.js";

import { download } from "./download.js";
import { sealedFrame } from "./frames.js";

/** @import {Mark} from "./editor.js" */

/**
 * @typedef {object} Outcome
 * @property {{verdict: string, text: string} & Record<string, any>} report
 * @property {string} printed
 * @property {Record<string, Uint8Array<ArrayBuffer>>} written
 * @property {string} [page] The viewer, on the trace.
 * @property {string} [noPage] Why a trace has none.
 */

const decoder = new TextDecoder();

/**
 * The report's line that gives the verdict.
 * @param {Outcome["report"]} report
 */
export function verdictLine({ verdict, text }) {
  const lines = text.split("\n");
  return (
    lines.findLast((line) => line.startsWith(`${verdict}:`) || line.startsWith(`${verdict} (`)) ??
    verdict
  );
}

/**
 * The lines that a report speaks of, by file.
 * @param {Outcome["report"]} report
 * @param {string[]} names The algorithm's comes first.
 */
export function marksOf(report, names) {
  /** @type {Map<string, Mark[]>} */
  const marks = new Map(names.map((name) => [name, []]));
  const message = report.error?.message ?? report.violation?.message ?? "";
  for (const name of names) {
    // A failed assertion of a task, and a fault in a helper, name the file without its folder.
    const short = name.replace(/.*\//, "").replace(/[.()+]/g, "\\$&");
    const place = message.match(new RegExp(`(?:^|[\\s(/])${short}:(\\d+)`));
    if (place) {
      marks.get(name)?.push({ line: Number(place[1]), severity: "error", message });
    }
  }
  for (const { file = names[0], line, process } of report.waiting?.slice(0, 32) ?? []) {
    const waits = `Process ${process} waits here when the counterexample ends.`;
    marks.get(file)?.push({ line, severity: "info", message: waits });
  }
  return marks;
}

/** @param {string} text */
export function showWorking(text) {
  byId("welcome").hidden = true;
  byId("answer").hidden = byId("cancel").hidden = false;
  byId("answer").dataset.state = "working";
  delete byId("verdict").dataset.verdict;
  redraw("verdict", text);
  ["progress", "downloads", "report", "picture"].forEach((id) => redraw(id));
  showPrinted("");
}

/** @param {string} text */
export function showPrinted(text) {
  byId("printing").hidden = !text;
  if (byId("printed").textContent !== text) {
    redraw("printed", text);
  }
}

/**
 * @param {string} title
 * @param {string} page
 */
export function showViewer(title, page) {
  const frame = sealedFrame(title, page, "allow-downloads");
  redraw("picture", frame);
  const widen = () => {
    byId("widen").ariaPressed = String(document.body.classList.toggle("wide"));
    frame.scrollIntoView({ block: "nearest" });
  };
  const isWide = String(document.body.classList.contains("wide"));
  byId("downloads").append(
    button({ id: "widen", "aria-pressed": isWide }, widen, "Hide the editor"),
  );
  return frame;
}

/** @param {Uint8Array} svg */
export function imageOf(svg) {
  return `data:image/svg+xml,${encodeURIComponent(decoder.decode(svg))}`;
}

/** @param {Outcome} outcome */
export function showOutcome({ report, printed, written, page, noPage }) {
  byId("verdict").dataset.verdict = report.verdict;
  redraw("verdict", verdictLine(report));
  redraw("report", report.text, noPage);
  showPrinted(printed);
  const { text, ...json } = report;
  /** @type {[string, BlobPart][]} */
  const files = [
    ...Object.entries(written),
    ["report.json", JSON.stringify(json)],
    ["report.txt", text],
  ];
  const offer = (/** @type {[string, BlobPart]} */ [name, bytes]) =>
    button({ id: `download-${name}`, title: "Download" }, () => download(name, bytes), `↓ ${name}`);
  redraw("downloads", ...files.map(offer));
  const plot = Object.keys(written).find((name) => name.endsWith(".svg"));
  redraw(
    "picture",
    plot &&
      html("img", { src: imageOf(written[plot]), alt: "The plot. The report has its numbers." }),
  );
  if (page) {
    showViewer("The execution, step by step", page);
  }
}

export function showDone() {
  const hadFocus = document.activeElement === byId("cancel");
  byId("cancel").hidden = true;
  byId("answer").dataset.state = "done";
  if (hadFocus) {
    byId("ask").focus();
  }
  if (!byId("widen")) {
    document.body.classList.remove("wide");
  }
  // On a narrow screen the answer is below the editor and the questions.
  if (byId("answer").getBoundingClientRect().top > innerHeight - 150) {
    byId("line").scrollIntoView();
  }
}
