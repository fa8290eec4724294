// What can be clicked and dragged on the ring or the graph, as a layer over its picture.

import { byId, classNames, redraw, svg } from "viewer/dom.js";
import { isFault } from "viewer/execution.js";
import { clamp } from "viewer/numbers.js";
import { actionText, boundText, isCostliest, prospectOf, takeOneOf } from "viewer/play_actions.js";
import { centreOf, laneOf } from "viewer/messages.js";
import { boards } from "viewer/network_panel.js";
import { edgeName } from "viewer/play_guide.js";
import { arrowhead } from "viewer/sketch.js";
import { brief, firstWords, spelled } from "viewer/words.js";

/** @import {Action, Client} from "viewer/play_client.js" */
/** @import {Point} from "viewer/sketch.js" */
/** @import {Board, Span} from "viewer/board.js" */

// All in pixels.
const LEGIBLE_RADIUS = 7;
const MESSAGE_PITCH = 32;
const LEAST_DRAG = 6;

const MOST_GATES = 60;

/**
 * @param {Client} client
 * @param {number} message
 */
function actionsOn(client, message) {
  return client.actions.filter((action) => action.message === message && !client.isHeld(action));
}

/**
 * @param {Client} client
 * @param {number} process
 */
function actionsAt({ actions }, process) {
  return actions.filter((action) => action.process === process && action.message === undefined);
}

/**
 * The label of the action that spends no fault.
 * @param {Client} client
 * @param {Action[]} actions
 * @param {Point} point
 */
function badge(client, actions, [x, y]) {
  const action = actions.find((one) => !isFault(one));
  const prospect = action && prospectOf(client, action);
  return (
    prospect &&
    svg(
      "text",
      { class: classNames({ badge: true, costliest: isCostliest(client, prospect) }), x, y },
      boundText(prospect.most),
      prospect.can_fail && svg("tspan", { class: "can-fail" }, "✗"),
    )
  );
}

/**
 * @param {Client} client
 * @param {Action[]} actions
 * @param {string} otherwise
 */
function tooltip({ cursor }, actions, otherwise) {
  const lines = actions.map((action) => actionText(cursor.frame.execution, action));
  return svg("title", {}, lines.join("\n") || otherwise);
}

/** @param {Action[]} actions */
function readiness(actions) {
  return { ready: actions.some((action) => !isFault(action)), offers: actions.length > 0 };
}

/**
 * The oldest is nearest to the receiver.
 * @param {Client} client
 * @param {Board} board
 * @param {number[]} queue
 */
function messageTargets(client, board, queue) {
  const { frame } = client.cursor;
  const lane = laneOf(board, frame, queue[0]);
  if (!lane) {
    return [];
  }
  const { line, from, to, direction } = lane;
  const room = Math.abs(to - from);
  const shown = queue.slice(0, Math.max(Math.floor(room / (2 * LEGIBLE_RADIUS + 2)), 1));
  const pitch = Math.min(room / shown.length, MESSAGE_PITCH);
  const radius = clamp(0.42 * pitch, 3, 10.5);
  const middle = from + direction * centreOf(board, room, pitch * shown.length);
  const beyond = line.point(middle, direction * (2 * radius + 16));
  const rest = queue.length - shown.length;
  const more =
    rest > 0 &&
    radius >= LEGIBLE_RADIUS &&
    svg("text", { class: "more", x: beyond[0], y: beyond[1] }, `+${rest}`);
  const letters = shown.map((message, place) => {
    const along = middle + direction * pitch * ((shown.length - 1) / 2 - place);
    const at = (/** @type {number} */ ahead, out = radius + 6) =>
      line.point(along + direction * ahead, direction * out);
    const [x, y] = at(0);
    const { body } = frame.execution.sends[message];
    const actions = actionsOn(client, message);
    const isLegible = radius >= LEGIBLE_RADIUS;
    const words = firstWords(brief(body), 3);
    return svg(
      "g",
      {
        class: classNames({
          letter: true,
          ...readiness(actions),
          fails: message === frame.failing,
        }),
        "data-message": message,
      },
      tooltip(client, actions, `${spelled(body)} has to wait`),
      svg("path", { d: arrowhead(at(0), at(1.5 * radius), radius, 1.3 * radius) }),
      svg("circle", { cx: x, cy: y, r: radius }),
      isLegible && svg("text", { x, y, "font-size": radius * (words[2] ? 0.9 : 1.15) }, words),
      isLegible && badge(client, actions, at(0, -16)),
    );
  });
  return [more, ...letters];
}

/**
 * @param {Client} client
 * @param {Board} board
 * @param {Board["places"][0]} place
 */
function processTarget(client, { radius }, place) {
  const { execution } = client.cursor.frame;
  const { process } = place;
  const [cx, cy] = place.point;
  const actions = actionsAt(client, process);
  const isLegible = radius >= LEGIBLE_RADIUS;
  const [dx, dy] = place.free.map((part) => part * (radius + 15));
  return svg(
    "g",
    { class: classNames({ place: true, ...readiness(actions) }), "data-place": process },
    tooltip(client, actions, `Drag ${execution.nameAndId(process)} onto another to swap their ids`),
    svg("circle", { cx, cy, r: radius + (isLegible ? 2 : 1) }),
    isLegible && badge(client, actions, [cx + dx, cy + dy]),
  );
}

/**
 * It lies where the edge's weight does, so it shows that.
 * @param {Client} client
 * @param {Board} board
 * @param {number} edge
 */
function edgeTarget(client, board, edge) {
  const { line, middle } = /** @type {Span} */ (board.spanOf(edge));
  const weight = client.cursor.frame.execution.network.graph?.weights?.[edge];
  const isHeld = client.held.has(edge);
  const name = edgeName(client, edge);
  const half = 4 + 4 * String(weight).length;
  return svg(
    "g",
    {
      class: classNames({ gate: true, held: isHeld }),
      "data-edge": edge,
      transform: `translate(${line.point(middle).join(" ")})`,
    },
    svg("title", {}, isHeld ? `Release ${name}` : `Hold ${name} shut`),
    svg("rect", { class: "reach", x: -16, y: -16, width: 32, height: 32, rx: 16 }),
    ...(weight === undefined
      ? [svg("circle", { r: 7 }), svg("path", { d: "M-2 -3v6M2 -3v6" })]
      : [
          svg("rect", { x: -half, y: -9, width: 2 * half, height: 18, rx: 3 }),
          svg("text", {}, String(weight)),
        ]),
  );
}

/** @param {Client} client */
export function drawTargets(client) {
  const queues = [...client.cursor.frame.configuration.queues()];
  const targets = boards.flatMap((board) => {
    const hasGates = board.pitch >= 45 && board.edges.length <= MOST_GATES;
    return [
      ...(hasGates ? board.edges : []).map((edge) => edgeTarget(client, board, edge)),
      ...queues.flatMap((queue) => messageTargets(client, board, queue)),
      ...board.places.map((place) => processTarget(client, board, place)),
    ];
  });
  redraw("targets", ...targets);
}

/**
 * @param {EventTarget | null} target
 * @param {string} name
 */
function numberAt(target, name) {
  const found = target instanceof Element && target.closest(`[data-${name}]`);
  return found ? Number(found.getAttribute(`data-${name}`)) : undefined;
}

/**
 * The layer may be redrawn while a button is down, so the press decides what is meant.
 * @param {Client} client
 */
export function bindTargets(client) {
  /** @type {{place?: number, message?: number, edge?: number, x: number, y: number} | undefined} */
  let press;
  const hasDragged = (/** @type {PointerEvent} */ { clientX, clientY }) =>
    press !== undefined && Math.hypot(clientX - press.x, clientY - press.y) >= LEAST_DRAG;
  const release = () => {
    press = undefined;
    byId("dragged").hidden = true;
  };
  byId("targets").onpointerdown = ({ button, target, clientX: x, clientY: y }) => {
    const [place, message, edge] = ["place", "message", "edge"].map((key) => numberAt(target, key));
    press = button === 0 ? { place, message, edge, x, y } : undefined;
  };
  addEventListener("pointercancel", release);
  // A finger on a process would scroll the page, and `touch-action` does not apply inside an SVG.
  byId("targets").addEventListener(
    "touchstart",
    (event) => numberAt(event.target, "place") !== undefined && event.preventDefault(),
    { passive: false },
  );
  // The click that follows a tap could land on the choice that the tap has just opened.
  byId("targets").addEventListener(
    "touchend",
    (event) => event.cancelable && event.preventDefault(),
  );
  addEventListener("pointermove", (event) => {
    if (press?.place !== undefined && hasDragged(event)) {
      redraw("dragged", String(client.cursor.frame.execution.ids[press.place]));
      byId("dragged").hidden = false;
      byId("dragged").style.translate = `${event.clientX}px ${event.clientY}px`;
    }
  });
  addEventListener("pointerup", (event) => {
    const { place, message, edge } = press ?? {};
    const onto = numberAt(document.elementFromPoint(event.clientX, event.clientY), "place");
    release();
    if (message !== undefined) {
      takeOneOf(client, actionsOn(client, message));
    } else if (edge !== undefined) {
      client.toggleHold(edge);
    } else if (place !== undefined && onto === place) {
      takeOneOf(client, actionsAt(client, place));
    } else if (place !== undefined && onto !== undefined) {
      const { ids } = client.cursor.frame.execution;
      client.ask("arrange", { ids: ids.with(place, ids[onto]).with(onto, ids[place]) });
    }
  });
}
