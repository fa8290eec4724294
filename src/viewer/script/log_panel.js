// The steps around the cursor, as sentences.

import { button, classNames, html, redraw } from "viewer/dom.js";
import { narrate } from "viewer/narration.js";
import { clamp, range } from "viewer/numbers.js";
import { grouped } from "viewer/words.js";

/** @import {Cursor, Frame} from "viewer/cursor.js" */

const ROWS = 12;

/**
 * With the causal past on show, only the events that led to this one. A fault is not crowded out.
 * @param {Frame} frame
 */
function listedEvents({ causes, execution, event, past }) {
  if (!past) {
    const from = clamp(event - ROWS / 2, 0, execution.length - ROWS);
    return range(from, Math.min(from + ROWS, execution.length));
  }
  const events = new Set(causes.slice(-ROWS / 2));
  for (let at = event; at >= 0 && events.size < ROWS; at--) {
    if (past.has(at)) {
      events.add(at);
    }
  }
  return [...events].sort((one, other) => one - other);
}

/** @param {Cursor} cursor */
export function mountLogPanel(cursor) {
  cursor.watch((frame) => {
    const rows = listedEvents(frame).map((event) =>
      button(
        {
          id: `log-${event}`,
          class: classNames({ current: event === frame.event, future: event > frame.event }),
        },
        () => cursor.goToEvent(event),
        html("span", { class: "aside" }, grouped(event + 1)),
        html("span", {}, ...narrate(frame.execution, event)),
      ),
    );
    redraw("log-title", frame.past ? "The last steps that led here" : "Steps");
    redraw("log", ...rows);
  });
}
