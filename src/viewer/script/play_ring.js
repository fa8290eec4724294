// What can be clicked and dragged on the ring, as a layer over its picture.

import { byId, classNames, redraw, svg } from "viewer/dom.js";
import { isFault } from "viewer/execution.js";
import { clamp, modulo, range } from "viewer/numbers.js";
import { actionText, boundText, isCostliest, prospectOf, takeOneOf } from "viewer/play_actions.js";
import { laneOf } from "viewer/ring_messages.js";
import { tracks } from "viewer/ring_panel.js";
import { arrowhead } from "viewer/sketch.js";
import { brief, firstWords, spelled } from "viewer/words.js";

/** @import {Action, Client} from "viewer/play_client.js" */
/** @import {Point} from "viewer/sketch.js" */
/** @import {Track} from "viewer/track.js" */

// All in pixels.
const LEGIBLE_RADIUS = 7;
const MESSAGE_PITCH = 32;
const LEAST_DRAG = 6;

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
 * @param {Track} track
 * @param {number[]} queue
 */
function messageTargets(client, track, queue) {
  const { frame } = client.cursor;
  const lane = laneOf(track, frame, queue[0]);
  if (!lane) {
    return [];
  }
  const { from, to, direction } = lane;
  const room = Math.abs(to - from);
  const shown = queue.slice(0, Math.max(Math.floor(room / (2 * LEGIBLE_RADIUS + 2)), 1));
  const pitch = Math.min(room / shown.length, MESSAGE_PITCH);
  const radius = clamp(0.42 * pitch, 3, 10.5);
  const beyond = track.point((from + to) / 2, direction * (2 * radius + 16));
  const rest = queue.length - shown.length;
  const more =
    rest > 0 &&
    radius >= LEGIBLE_RADIUS &&
    svg("text", { class: "more", x: beyond[0], y: beyond[1] }, `+${rest}`);
  const letters = shown.map((message, place) => {
    const along = (from + to) / 2 + direction * pitch * ((shown.length - 1) / 2 - place);
    const at = (/** @type {number} */ ahead, out = radius + 6) =>
      track.point(along + direction * ahead, direction * out);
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
 * @param {Track} track
 * @param {number} slot
 */
function processTarget(client, track, slot) {
  const { execution } = client.cursor.frame;
  const process = modulo(slot, execution.size);
  const [cx, cy] = track.point(track.along(slot));
  const actions = actionsAt(client, process);
  const isLegible = track.radius >= LEGIBLE_RADIUS;
  return svg(
    "g",
    { class: classNames({ place: true, ...readiness(actions) }), "data-place": process },
    tooltip(client, actions, `Drag ${execution.nameAndId(process)} onto another to swap their ids`),
    svg("circle", { cx, cy, r: track.radius + (isLegible ? 2 : 1) }),
    isLegible && badge(client, actions, track.point(track.along(slot), -track.radius - 15)),
  );
}

/**
 * @param {Client} client
 * @param {Track} track
 * @param {number} slot
 */
function edgeTarget({ cursor, held }, track, slot) {
  const edge = modulo(slot, cursor.frame.execution.size);
  const [x, y] = track.point((track.along(slot) + track.along(slot + 1)) / 2);
  return svg(
    "g",
    {
      class: classNames({ gate: true, held: held.has(edge) }),
      "data-edge": edge,
      transform: `translate(${x} ${y})`,
    },
    svg("title", {}, held.has(edge) ? `Release edge ${edge}` : `Hold edge ${edge} shut`),
    svg("rect", { class: "reach", x: -16, y: -16, width: 32, height: 32, rx: 16 }),
    svg("circle", { r: 7 }),
    svg("path", { d: "M-2 -3v6M2 -3v6" }),
  );
}

/** @param {Client} client */
export function drawTargets(client) {
  const queues = [...client.cursor.frame.configuration.queues()];
  const targets = tracks.flatMap((track) => {
    const edges = track.pitch < 45 ? [] : range(track.from, track.to - Number(!track.isClosed));
    return [
      ...edges.map((slot) => edgeTarget(client, track, slot)),
      ...queues.flatMap((queue) => messageTargets(client, track, queue)),
      ...range(track.from, track.to).map((slot) => processTarget(client, track, slot)),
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
