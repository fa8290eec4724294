// The player's notices, the labels' search, the branches, and the count against T(n).

import { button, byId, html, redraw } from "viewer/dom.js";
import { NEVER } from "viewer/execution.js";
import { range } from "viewer/numbers.js";
import { actionText, boundText } from "viewer/play_actions.js";
import { crossingOf, edgeName } from "viewer/play_guide.js";
import { networkKind } from "viewer/trace.js";
import { counted, grouped, listed, printable, shortened } from "viewer/words.js";

/** @import {Child} from "viewer/dom.js" */
/** @import {Client, Progress, Stretch, View} from "viewer/play_client.js" */

const MOST_LISTED_EDGES = 1000;

/**
 * @param {string} kind
 * @param {string} heading
 * @param {Child[]} rest
 */
function notice(kind, heading, ...rest) {
  return html("div", { class: `notice ${kind}` }, html("strong", {}, heading), ...rest);
}

/** @param {Client} client */
export function drawNotices({ isAway, news, refusal, status, view }) {
  const error = status.load_error?.split("\n").map(printable).join("\n");
  const away =
    "The page keeps trying, and you can still step through this execution. If ringbound play has ended, run it again.";
  redraw(
    "play-notices",
    isAway && notice("caution", "The server does not answer.", away),
    error !== undefined &&
      notice(
        "fault",
        "The file does not load.",
        "The last version that did is still in play.",
        html("pre", {}, shortened(error, 4000)),
      ),
    refusal !== "" && notice("caution", "Refused:", printable(refusal)),
    view?.paused && notice("caution", "Not quiet yet.", "The run has paused; you can run on."),
  );
  redraw("news", news);
}

/**
 * Its count is filled in by drawProgress(), so that the button stays while the count changes.
 * @param {string} name
 * @param {Progress} progress
 * @param {() => void} cancel
 */
function searching(name, { failure }, cancel) {
  return failure === undefined
    ? [
        html("span", {}, "Searching: ", html("span", { id: `${name}-work` })),
        button({ id: `cancel-${name}` }, cancel, "Cancel"),
      ]
    : [html("span", {}, `No answer: ${printable(failure)}.`)];
}

/** @param {Client} client */
export function drawProgress({ status: { labels, worst } }) {
  for (const [name, progress] of Object.entries({ labels, worst })) {
    if (progress?.work !== undefined && document.getElementById(`${name}-work`)) {
      redraw(`${name}-work`, `${grouped(progress.work)} ${progress.unit}`);
    }
  }
}

/** @param {Client} client */
export function drawOutlook(client) {
  const { labels } = client;
  byId("labels").setAttribute("aria-pressed", String(client.wantsLabels));
  if (!labels?.prospect) {
    redraw(
      "outlook",
      ...(labels ? searching("labels", labels, () => client.showLabels(false)) : []),
    );
    return;
  }
  const { most, fewest, can_fail } = labels.prospect;
  const line = (/** @type {string} */ name, /** @type {string} */ words) =>
    button(
      { id: `line-${name}`, title: "Play such an execution out" },
      Boolean(labels.lines?.includes(name)) && (() => client.ask("line", { name })),
      words,
    );
  redraw(
    "outlook",
    line("most", `Most: ${boundText(most)}`),
    line("fewest", `Fewest: ${boundText(fewest)}`),
    can_fail ? line("failing", "✗ Break a rule") : html("span", {}, "No rule can be broken."),
  );
}

/** @param {Stretch} stretch */
function ending({ forks, has_ended, in_flight, leader, violation }) {
  if (violation) {
    return `✗ ${violation}`;
  }
  if (forks > 0) {
    return `then ${forks} branches`;
  }
  const leads = leader !== undefined && `id ${leader} leads`;
  return has_ended
    ? `✓ ${leads || "ended"}`
    : ["not finished", in_flight > 0 && `${grouped(in_flight)} in flight`, leads]
        .filter(Boolean)
        .join(", ");
}

/**
 * @param {Client} client
 * @param {Stretch} stretch
 */
function parting({ cursor }, { action, after, body, coins, level }) {
  if (level === 0) {
    return "From the start";
  }
  const what = actionText(cursor.frame.execution, action, body && JSON.parse(body));
  const where = after === 0 ? "First" : `After step ${grouped(after)}`;
  return `└ ${where}: ${what}${coins.length > 0 ? `, coin ${coins}` : ""}`;
}

/**
 * @param {Client} client
 * @param {Stretch} stretch
 * @param {boolean} isShown
 */
function branch(client, stretch, isShown) {
  const { node, level, to, sent } = stretch;
  return button(
    {
      id: `branch-${node}`,
      class: "action",
      style: `--level: ${Math.min(level, 10)}`,
      "aria-current": isShown,
    },
    () => client.ask("view", { node }),
    html("span", {}, parting(client, stretch)),
    html(
      "span",
      { class: "aside" },
      `${counted(to, "step")} · ${grouped(sent)} sent · ${ending(stretch)}`,
    ),
  );
}

/** @param {Client} client */
export function drawBranches(client) {
  const rows = (client.view?.stretches ?? []).map((stretch) =>
    branch(client, stretch, [client.nodes[stretch.to], client.view?.last].includes(stretch.node)),
  );
  redraw("branches", ...rows);
}

/** @param {Client} client */
function worstCase(client) {
  const { worst } = client.status;
  if (!worst) {
    return [button({ id: "seek-worst" }, () => client.ask("worst"), "Find the true worst case")];
  }
  if (worst.most === undefined) {
    return searching("worst", worst, () => client.ask("cancel-worst"));
  }
  const rings = worst.rests_on_values
    ? "the sets of ids that verify tries"
    : networkKind === "ring"
      ? "any ring of this size"
      : "this graph with these ports, over all orders of ids";
  return [
    html("span", {}, `The most on ${rings}: `, html("b", { id: "worst" }, boundText(worst.most))),
  ];
}

/**
 * Only deliveries with an edge held shut count towards T(n).
 * @param {Client} client
 * @param {View} view
 */
function promise(client, { bound, no_bound_because }) {
  if (bound === undefined) {
    return [`The pasting proof promises nothing here: ${no_bound_because}.`];
  }
  const { execution, step } = client.cursor.frame;
  const delivered = execution.deliveredBy[step];
  const isOpen = [...client.held].some((edge) => crossingOf(client, edge) === NEVER);
  const claim = [
    `For a correct election, the proof promises a ring and a schedule with T(${execution.size}) = `,
    html("b", { id: "promised" }, grouped(bound)),
    " deliveries while one edge stays shut. ",
  ];
  const count = html("b", { id: "while-open" }, grouped(delivered));
  return isOpen
    ? [
        ...claim,
        "So far there are ",
        count,
        bound > 0 && delivered >= bound ? ", so you have it." : ".",
      ]
    : [...claim, "Hold one from the start to count them."];
}

/** @param {Client} client */
export function drawBound(client) {
  const { view, held, cursor } = client;
  const { execution } = cursor.frame;
  if (!view) {
    return;
  }
  const edges = html(
    "select",
    { id: "hold", "aria-label": "Hold an edge shut, or release it" },
    html("option", {}, "Hold or release an edge…"),
    ...range(0, Math.min(execution.network.edges.length, MOST_LISTED_EDGES)).map((edge) =>
      html(
        "option",
        { value: edge },
        `${held.has(edge) ? "Release" : "Hold"} ${edgeName(client, edge)}`,
      ),
    ),
  );
  edges.onchange = () => client.toggleHold(Number(/** @type {HTMLSelectElement} */ (edges).value));
  const shut = [...held].sort((one, other) => one - other).map(String);
  redraw(
    "bound",
    networkKind === "ring" && html("p", {}, ...promise(client, view)),
    html("p", { class: "buttons" }, `Sent so far: ${grouped(view.sent)}. `, ...worstCase(client)),
    html("p", { class: "buttons" }, edges, held.size > 0 && `Held: ${listed(shut)}`),
  );
}
