// Leads the player through one paste. What comes next follows from the held edges and the step.

import { button, byId, html, redraw } from "viewer/dom.js";
import { NEVER, isFault } from "viewer/execution.js";
import { counted, grouped, listed } from "viewer/words.js";

/** @import {Child} from "viewer/dom.js" */
/** @import {Client} from "viewer/play_client.js" */
/** @typedef {{stage?: number, text: string, buttons: Child[]}} Advice */

const MOST_EDGE_BUTTONS = 4;

/**
 * @param {Client} client
 * @param {number} edge
 */
export function edgeName({ cursor }, edge) {
  const { execution } = cursor.frame;
  const [first, , second] = execution.network.edges[edge];
  return `edge ${edge} (${execution.name(first)}–${execution.name(second)})`;
}

/**
 * The first event so far in which a message crosses the edge, or NEVER.
 * @param {Client} client
 * @param {number} edge
 */
export function crossingOf({ cursor }, edge) {
  const { execution, step } = cursor.frame;
  const event = execution.received.findIndex(
    (message, at) => message >= 0 && !execution.isLoss(at) && execution.edge(message) === edge,
  );
  return event >= 0 && event < step ? event : NEVER;
}

/** @param {Client} client */
function startAgain(client) {
  const { size } = client.cursor.frame.execution;
  const edges = [Math.floor(size / 2) - 1, size - 1];
  const words = client.cursor.frame.step > 0 ? "Start again, and hold" : "Hold";
  const act = () => client.holdFrom(0, edges);
  return button({ id: "guide-cut" }, act, `${words} edges ${listed(edges.map(String))}`);
}

/**
 * @param {Client} client
 * @param {number} shut The one edge that is still held.
 * @returns {Advice}
 */
function outcome(client, shut) {
  const { execution, step } = client.cursor.frame;
  const { paste, view } = client;
  const delivered = execution.deliveredBy[step];
  const bound = view?.bound ?? undefined;
  const gain = paste && delivered - execution.deliveredBy[paste.step];
  const deliveries = (/** @type {number} */ count) => counted(count, "delivery", "deliveries");
  const sentences = [
    paste && `Pasting at edge ${paste.edge} caused ${deliveries(Number(gain))}`,
    paste?.rival === undefined ? paste && ". " : `, against ${paste.rival} at edge ${shut}. `,
    `That makes ${deliveries(delivered)} in all with edge ${shut} shut`,
    bound === undefined ? "." : `, where the proof promises ${grouped(bound)}.`,
    delivered < (bound ?? 0) &&
      " It tries both edges, and builds each line in the same way: hold more edges, and release them one by one.",
  ];
  const tryOther =
    paste &&
    button(
      { id: "guide-other" },
      () => client.holdFrom(paste.step, [paste.edge], { edge: shut, rival: gain }),
      `Go back, and paste at edge ${shut}`,
    );
  const close = button({ id: "guide-close" }, () => client.toggleHold(shut), "Close the ring");
  return { text: sentences.filter(Boolean).join(""), buttons: [tryOther, close] };
}

/**
 * @param {Client} client
 * @returns {Advice}
 */
function advice(client) {
  const { isAtFault, step } = client.cursor.frame;
  const held = [...client.held].sort((one, other) => one - other);
  const isQuiet = client.actions.every((action) => isFault(action) || client.isHeld(action));
  const run = button({ id: "guide-run" }, () => client.run(), "Run until quiet");
  const crossed = held.find((edge) => crossingOf(client, edge) !== NEVER);
  if (isAtFault) {
    return {
      text: "This execution has gone wrong, so it ends here.",
      buttons: [startAgain(client)],
    };
  }
  if (crossed !== undefined) {
    const event = crossingOf(client, crossed);
    const back = () => client.holdFrom(event, held);
    return {
      text: `A message crossed ${edgeName(client, crossed)} at step ${event + 1}, so holding it now makes no line.`,
      buttons: [button({ id: "guide-back" }, back, `Go back to step ${event}`), startAgain(client)],
    };
  }
  if (held.length === 0 && step > 0) {
    const text = `No edge is held, so the ring is whole${isQuiet ? "" : ", and a run takes it to its end"}. To paste, begin with two lines.`;
    return { text, buttons: [!isQuiet && run, startAgain(client)] };
  }
  if (held.length < 2 && step === 0) {
    const text =
      "Cut the ring into two lines by holding two edges shut. Click the ‖ on each, or use this button.";
    return { stage: 1, text, buttons: [startAgain(client)] };
  }
  if (!isQuiet) {
    return held.length > 1
      ? {
          stage: 2,
          text: `Let each of the ${held.length} lines run on its own. Messages wait at the held edges.`,
          buttons: [run],
        }
      : {
          stage: 4,
          text: "The processes now form one line. Let the messages that waited go on, and see how many more they cause.",
          buttons: [run],
        };
  }
  if (held.length === 1) {
    return outcome(client, held[0]);
  }
  const release = (/** @type {number} */ edge) =>
    button(
      { id: `guide-release-${edge}` },
      () => client.toggleHold(edge),
      `Release ${edgeName(client, edge)}`,
    );
  return {
    stage: 3,
    text: "The lines are quiet. Paste two together by releasing an edge between them.",
    buttons: held.slice(0, MOST_EDGE_BUTTONS).map(release),
  };
}

/** @param {Client} client */
export function drawGuide(client) {
  const { network, size } = client.cursor.frame.execution;
  const canPaste = size > 1 && !network.graph;
  const isShown = canPaste && (client.wantsGuide ?? typeof client.view?.bound === "number");
  byId("guide").hidden = !isShown;
  byId("show-guide").hidden = !canPaste;
  byId("show-guide").setAttribute("aria-pressed", String(isShown));
  if (isShown && client.isCurrent) {
    const { stage, text, buttons } = advice(client);
    redraw(
      "guide",
      html("p", {}, html("strong", {}, `Paste two lines${stage ? `, ${stage} of 4` : ""}. `), text),
      html("span", { class: "buttons" }, ...buttons),
    );
  }
}
