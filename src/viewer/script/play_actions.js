// The possible actions: their words, their labels, and the choice among them or among coins.

import { button, byId, classNames, html, inputById, redraw } from "viewer/dom.js";
import { isFault } from "viewer/execution.js";
import { range } from "viewer/numbers.js";
import { grouped, shortened, spelled } from "viewer/words.js";

/** @import {Child} from "viewer/dom.js" */
/** @import {Execution} from "viewer/execution.js" */
/** @import {Action, Client, Prospect} from "viewer/play_client.js" */

const MOST_COIN_BUTTONS = 24;

/** @type {Record<string, string>} */
const VERBS = {
  start: "Start",
  timeout: "Fire the timer of",
  early: "Fire early the timer of",
  crash: "Crash",
  stop: "Stop",
  deliver: "Deliver # to",
  duplicate: "Duplicate # for",
  lose: "Lose # on its way to",
  pass: "Pass # through",
};

/**
 * @param {Execution} execution
 * @param {Action} action
 * @param {unknown} body Of its message, which may be of another execution.
 */
export function actionText(
  execution,
  { kind, process, port, message },
  body = execution.sends[message ?? -1]?.body,
) {
  const { network } = execution;
  const sender =
    network.graph && VERBS[kind].includes("#") && network.process(network.end(process, port) ^ 1);
  const from = typeof sender === "number" ? ` from ${execution.name(sender)}` : "";
  return `${VERBS[kind].replace("#", () => shortened(spelled(body), 60) + from)} ${execution.nameAndId(process)}`;
}

/** @param {Action} action */
function keyOf({ kind, process, port, place }) {
  return `${kind}-${process}-${port}-${place}`;
}

/**
 * Over all the falls of the action's coins that begin with these.
 * @param {Client} client
 * @param {Action} action
 * @param {string[]} coins
 * @returns {Prospect | undefined}
 */
export function prospectOf({ labels }, action, coins = []) {
  const all = (labels?.choices ?? [])
    .filter((choice) => choice.action.process === action.process)
    .filter((choice) => keyOf(choice.action) === keyOf(action))
    .filter((choice) => coins.every((coin, at) => coin === String(choice.coins[at])))
    .map((choice) => choice.prospect);
  const bound = (/** @type {number} */ count) => (count === Infinity ? null : count);
  return all.length === 0
    ? undefined
    : {
        most: bound(Math.max(...all.map(({ most }) => most ?? Infinity))),
        fewest: bound(Math.min(...all.map(({ fewest }) => fewest ?? Infinity))),
        can_fail: all.some((prospect) => prospect.can_fail),
      };
}

/** @param {number | null} count */
export function boundText(count) {
  return count === null ? "∞" : grouped(count);
}

/**
 * @param {Client} client
 * @param {Prospect | undefined} prospect
 */
export function isCostliest({ labels }, prospect) {
  return prospect !== undefined && prospect.most === labels?.prospect?.most;
}

/**
 * @param {Client} client
 * @param {Prospect | undefined} prospect
 */
function label(client, prospect) {
  if (!prospect) {
    return undefined;
  }
  const [fewest, most] = [prospect.fewest, prospect.most].map(boundText);
  return html(
    "span",
    { class: classNames({ prospect: true, costliest: isCostliest(client, prospect) }) },
    prospect.can_fail && html("b", { class: "can-fail", title: "A rule can still be broken" }, "✗"),
    html("span", { class: "fewest", title: "The fewest messages in all" }, fewest),
    " to ",
    html("b", { class: "most", title: "The most messages in all" }, most),
  );
}

/**
 * @param {string} heading
 * @param {Child[]} choices
 */
function offer(heading, ...choices) {
  const cancel = button({ id: "choose-nothing" }, () => byId("chooser").hidePopover(), "Cancel");
  redraw("chooser", html("p", {}, heading), html("div", {}, ...choices), cancel);
  byId("chooser").togglePopover(true);
}

/**
 * @param {Client} client
 * @param {Action} action
 * @param {string[]} coins Those that are picked already.
 * @param {string} sides
 */
function offerCoin(client, action, coins, sides) {
  const pick = (/** @type {string} */ coin) => take(client, action, [...coins, coin]);
  const last = BigInt(sides) - 1n;
  const pickTyped = () => {
    const { value } = inputById("coin");
    if (/^\d+$/.test(value) && BigInt(value) <= last) {
      pick(String(BigInt(value)));
    }
  };
  const faces =
    last < MOST_COIN_BUTTONS
      ? range(0, Number(sides))
          .map(String)
          .map((coin) =>
            button(
              { id: `coin-${coin}`, class: "action" },
              () => pick(coin),
              html("span", {}, coin),
              label(client, prospectOf(client, action, [...coins, coin])),
            ),
          )
      : [
          html("input", { id: "coin", type: "number", min: 0, value: 0, "aria-label": "The coin" }),
          button({ id: "coin-typed" }, pickTyped, "Pick this"),
        ];
  const process = client.cursor.frame.execution.nameAndId(action.process);
  offer(
    `${process} draws ${coins.length > 0 ? "another" : "a"} coin. Pick it, from 0 to ${last}.`,
    ...faces,
    button({ id: "coin-seeded" }, () => take(client, action, coins, true), "Leave it to chance"),
  );
}

/**
 * @param {Client} client
 * @param {Action} action
 * @param {string[]} coins
 */
async function take(client, action, coins = [], seeded = false) {
  byId("chooser").togglePopover(false);
  const view = await client.ask("take", { action, coins, seeded });
  if (view?.sides) {
    offerCoin(client, action, coins, view.sides);
  }
}

/**
 * @param {Client} client
 * @param {Action} action
 * @param {string} place
 */
function actionButton(client, action, place) {
  const isHeld = client.isHeld(action);
  return button(
    {
      id: `${place}-${keyOf(action)}`,
      class: classNames({ action: true, spends: isFault(action) }),
    },
    !isHeld && (() => take(client, action)),
    html("span", {}, actionText(client.cursor.frame.execution, action), isHeld && " (held)"),
    label(client, prospectOf(client, action)),
  );
}

/**
 * For a click on the ring. A fault is never spent by that click alone.
 * @param {Client} client
 * @param {Action[]} actions
 */
export function takeOneOf(client, actions) {
  if (actions.length === 1 && !isFault(actions[0])) {
    take(client, actions[0]);
  } else if (actions.length > 0) {
    offer("What happens?", ...actions.map((action) => actionButton(client, action, "offer")));
  }
}

/** @param {Client} client */
export function drawActions(client) {
  const { actions, isCurrent, cursor } = client;
  const buttons = (/** @type {boolean} */ areFaults) =>
    actions
      .filter((action) => isFault(action) === areFaults)
      .map((action) => actionButton(client, action, "do"));
  const why = cursor.frame.isAtFault ? "A rule is broken." : "The execution has ended.";
  redraw(
    "actions",
    isCurrent && actions.length === 0 && html("p", {}, `${why} Undo, or go back and branch.`),
    ...buttons(false),
    ...buttons(true),
  );
}
