// The player's part of the help.

import { html } from "viewer/dom.js";
import { networkKind } from "viewer/trace.js";

const PARTS = {
  "You are the scheduler": {
    Process: "click one with a blue rim to start it, or to fire its timer",
    Message: "click a filled one to deliver it; a hollow one has to wait",
    "‖": "click it to hold that edge shut, and again to release it",
    Drag: "a process onto another to swap their ids",
    Branch: "go back to any step and choose something else; nothing is lost",
    Q: "run until quiet: all start, and the oldest message that is not held goes first",
    U: "take the last move back",
    L: "label each action with the fewest and the most messages that it can lead to",
  },
  "Paste two lines": {
    1: "Hold two edges shut. That cuts the ring into two lines.",
    2: "Run until quiet. Each line runs as if it were part of a larger ring.",
    3: "Release one of the two edges. That pastes the lines into one.",
    4: "Run again, and count the deliveries. Then go back and try the other edge. The lower-bound proof shows that for one of the two there are many, and adds them up to T(n).",
  },
};

export function playHelp() {
  const parts = Object.entries(PARTS).slice(0, networkKind === "ring" ? 2 : 1);
  return parts.map(([title, entries]) => {
    const rows = Object.entries(entries).flatMap(([term, text]) => [
      html("dt", {}, term),
      html("dd", {}, text),
    ]);
    return html("div", { class: "play-help" }, html("h2", {}, title), html("dl", {}, ...rows));
  });
}
