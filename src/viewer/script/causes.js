// The faults that come before a violation, in words and with a link to each.

import { button, html } from "viewer/dom.js";
import { mainScene } from "viewer/scene.js";
import { faultStep } from "viewer/trace.js";
import { grouped, shortened, spelled } from "viewer/words.js";

/** @import {Cursor} from "viewer/cursor.js" */
/** @import {Execution} from "viewer/execution.js" */

const MOST_CAUSES = 4;

/** @type {Record<string, string>} */
const OWN_FAULTS = { crash: "crashes", stop: "stops", early: "times out early" };

/**
 * @param {Execution} execution
 * @param {number} event
 */
function faultText(execution, event) {
  const { kind } = execution.events[event];
  const process = execution.nameAndId(execution.process[event]);
  if (kind in OWN_FAULTS) {
    return [`${process} ${OWN_FAULTS[kind]}`];
  }
  const body = shortened(spelled(execution.sends[execution.received[event]].body), 40);
  const fate = kind === "lose" ? "lost" : "duplicated";
  return [html("code", {}, body), ` is ${fate} on its way to ${process}`];
}

/** @param {Cursor} cursor */
export function causes(cursor) {
  const { execution } = mainScene;
  const faults = execution.faults.filter((event) => event < (faultStep() ?? 0));
  const parts = faults
    .slice(0, MOST_CAUSES)
    .flatMap((event, rank) => [
      rank === 0 ? "On the way there, " : "; ",
      ...faultText(execution, event),
      " at ",
      button(
        { id: `to-cause-${event}`, class: "link" },
        () => cursor.goToEvent(event),
        `step ${grouped(event + 1)}`,
      ),
    ]);
  const rest = faults.length - MOST_CAUSES;
  const end = rest > 0 ? `; and ${grouped(rest)} more, marked on the slider.` : ".";
  return faults.length > 0 && html("span", { id: "causes" }, ...parts, end);
}
