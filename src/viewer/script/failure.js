// An edited trace can pass the reader's checks and still make no sense. The page then says so.

import { redraw } from "viewer/dom.js";

addEventListener("error", ({ error }) => {
  if (error) {
    const advice = "Was it edited? `ringbound replay` checks a trace.";
    redraw("unready", `This page cannot show the trace (${error}). ${advice}`);
    document.body.classList.add("loading");
  }
});
