// The player's notices, the labels' search, the branches, and the count against T(n).

import { button, byId, html, redraw } from "viewer/dom.js";
import { range } from "viewer/numbers.js";
import { actionText, boundText } from "viewer/play_actions.js";
import { counted, grouped, listed, printable, shortened } from "viewer/words.js";

/** @import {Child} from "viewer/dom.js" */
/** @import {Client, Progress, Stretch} from "viewer/play_client.js" */

/**
 * @param {string} kind
 * @param {string} heading
 * @param {Child[]} rest
 */
function notice(kind, heading, ...rest) {
  return html("div", { class: `notice ${kind}` }, html("strong", {}, heading), ...rest);
}

/** @param {Client} client */
export function drawNotices({ isGone, news, refusal, status, view }) {
  const error = status.load_error?.split("\n").map(printable).join("\n");
  const gone = "You can still step through this execution. Run ringbound play again to go on.";
  redraw(
    "play-notices",
    isGone && notice("fault", "The server has gone.", gone),
    error !== undefined &&
      notice(
        "fault",
        "The file does not load.",
        "The last version that did is still in play.",
        html("pre", {}, shortened(error, 4000)),
      ),
    !isGone && refusal !== "" && notice("caution", "Refused:", printable(refusal)),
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

/**
 * @param {Client} client
 * @param {Stretch} stretch
 * @param {boolean} isShown
 */
function branch(client, stretch, isShown) {
  const { node, level, from, to, action, coins, sent, has_ended, violation } = stretch;
  const first = level === 0 ? "The beginning" : actionText(client.cursor.frame.execution, action);
  const end = violation ? `✗ ${violation}` : has_ended && "✓ ended";
  return button(
    {
      id: `branch-${node}`,
      class: "action",
      style: `--level: ${Math.min(level, 10)}`,
      "aria-current": isShown,
    },
    () => client.ask("view", { node }),
    html("span", {}, level > 0 && `└ ${from}: `, first, coins.length > 0 && `, coin ${coins}`),
    html(
      "span",
      { class: "aside" },
      [counted(to, "step"), `${grouped(sent)} sent`, end].filter(Boolean).join(" · "),
    ),
  );
}

/** @param {Client} client */
export function drawBranches(client) {
  const rows = (client.view?.stretches ?? []).map((stretch) =>
    branch(client, stretch, client.nodes[stretch.to] === stretch.node),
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
    : "any ring of this size";
  return [
    html("span", {}, `The most on ${rings}: `, html("b", { id: "worst" }, boundText(worst.most))),
  ];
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
    ...range(0, execution.size).map((edge) =>
      html(
        "option",
        { value: edge },
        `${held.has(edge) ? "Release" : "Hold"} edge ${edge}, `,
        `${execution.name(edge)} to ${execution.name((edge + 1) % execution.size)}`,
      ),
    ),
  );
  edges.onchange = () => client.toggleHold(Number(/** @type {HTMLSelectElement} */ (edges).value));
  const shut = [...held].sort((one, other) => one - other).map(String);
  redraw(
    "bound",
    html(
      "p",
      {},
      "Delivered while some edge was never crossed: ",
      html("b", { id: "while-open" }, grouped(view.delivered_while_open)),
      `. The proof promises T(${execution.size}) = `,
      html("b", { id: "promised" }, grouped(view.bound)),
      view.bound > 0 && view.delivered_while_open >= view.bound ? ", and you have it." : ".",
    ),
    html("p", { class: "buttons" }, `Sent so far: ${grouped(view.sent)}. `, ...worstCase(client)),
    html("p", { class: "buttons" }, edges, held.size > 0 && `Held: ${listed(shut)}`),
  );
}
