// Where a process in the sequential style stands, from the fields `@waits`, `@held` and `@halted`.

import { fieldsOf, printable } from "viewer/words.js";

/** @typedef {{line: string, file?: string, for: string, only?: string}} Wait */

const SPECIAL_FIELDS = ["@waits", "@held", "@halted"];

/**
 * With --learn-min, the algorithm's own state is one field of another.
 * @param {unknown} state
 */
function allFields(state) {
  const fields = fieldsOf(state);
  return fields.has("lap_origin") && fields.has("inner") ? fieldsOf(fields.get("inner")) : fields;
}

/**
 * The attributes and the live locals.
 * @param {unknown} state
 */
export function variablesOf(state) {
  return new Map([...fieldsOf(state)].filter(([name]) => !SPECIAL_FIELDS.includes(name)));
}

/** @param {unknown} state */
export function waitOf(state) {
  const wait = fieldsOf(allFields(state).get("@waits"));
  return wait.has("line") ? /** @type {Wait} */ (Object.fromEntries(wait)) : undefined;
}

/**
 * @param {unknown} state
 * @returns {[unknown, unknown][]} Ports and bodies, in order of arrival.
 */
export function heldBy(state) {
  const held = allFields(state).get("@held");
  return Array.isArray(held) ? held.filter(Array.isArray).map(([port, body]) => [port, body]) : [];
}

/** @param {unknown} port */
function sourceText(port) {
  if (port === "left" || port === "right") {
    return `the ${port}`;
  }
  return port === "any" ? "any port" : `port ${port}`;
}

/**
 * As the terminal says it: "waits at line 14 for a message from the right, and holds 1 from the
 * left". Undefined for an algorithm with handlers.
 * @param {unknown} state
 */
export function waitingText(state) {
  const wait = waitOf(state);
  if (!wait) {
    return allFields(state).has("@halted") ? "has halted" : undefined;
  }
  const ports = heldBy(state).map(([port]) => String(port));
  const held = [...new Set(ports)]
    .sort()
    .map((port) => `${ports.filter((each) => each === port).length} from ${sourceText(port)}`);
  return printable(
    [
      `waits at line ${wait.line}`,
      wait.file ? ` of ${wait.file}` : "",
      wait.for === "round" ? " for the next round" : ` for a message from ${sourceText(wait.for)}`,
      wait.only ? " that meets its condition" : "",
      held.length > 0 ? `, and holds ${held.join(" and ")}` : "",
    ].join(""),
  );
}

/**
 * The state for showing as one value. What is left out of it, `waitingText` says.
 * @param {unknown} state
 */
export function withoutPlace(state) {
  return waitingText(state) ? Object.fromEntries(variablesOf(state)) : state;
}
