// The title, the introduction and the verdict.

import { claim } from "viewer/argument.js";
import { causes } from "viewer/causes.js";
import { button, byId, folded, html, redraw, withCode } from "viewer/dom.js";
import { mainScene } from "viewer/scene.js";
import { switchTheme } from "viewer/theme.js";
import { faultStep, isFaultCutOff, layouts, trace } from "viewer/trace.js";
import { counted, grouped, printable, shortened } from "viewer/words.js";

/** @import {Cursor} from "viewer/cursor.js" */
/** @import {Child} from "viewer/dom.js" */

const MOST_LETTERS_UNFOLDED = 240;

function facts() {
  const { algorithm, ring, events } = trace;
  const isSynchronous = events[0]?.round !== undefined;
  const isAnonymous = trace.rules?.forbid?.includes("id");
  const budget = Object.entries(trace.faults ?? {}).map(([kind, most]) => `${kind}=${most}`);
  return [
    layouts[0].graph?.title ??
      `${isAnonymous ? "anonymous " : ""}${ring.swapped?.length ? "unoriented " : ""}ring of ${grouped(ring.ids.length)}`,
    isSynchronous ? "in rounds" : `${ring.channels === "fifo" ? "FIFO" : "unordered"} channels`,
    ring.initiators &&
      `initiators ${shortened(ring.initiators.map((at) => mainScene.execution.name(at)).join(", "), 40)}`,
    trace.capacity !== undefined && `capacity ${trace.capacity}`,
    budget.length > 0 && `fault budget ${budget.join(", ")}`,
    trace.task !== undefined && `task ${trace.task}`,
    isAnonymous && "the ids only name the processes",
    ...Object.entries(algorithm.parameters ?? {}).map(([name, value]) => `${name} = ${value}`),
    algorithm.learn_min && "with --learn-min",
  ].filter(Boolean);
}

/**
 * @param {string} kind
 * @param {string} heading
 * @param {string} sentence
 * @param {Child[]} controls
 */
function notice(kind, heading, sentence, ...controls) {
  const text = printable(shortened(sentence, 2000)).replace(
    /^[a-z]+ /,
    (word) => word[0].toUpperCase() + word.slice(1),
  );
  const whole = [...withCode(text), !/[.!?…]$/.test(text) && "."];
  const parts =
    text.length > MOST_LETTERS_UNFOLDED
      ? [folded(withCode(shortened(text, MOST_LETTERS_UNFOLDED)), whole)]
      : whole;
  return html(
    "div",
    { class: `notice ${kind}` },
    html("strong", {}, heading),
    html("span", { class: "sentence" }, ...parts),
    ...controls,
  );
}

/**
 * A trace's message counts events from 0, where a page and the terminal count steps from 1.
 * @param {string} message
 */
function inSteps(message) {
  const step = (/** @type {string} */ event) => grouped(Number(event) + 1);
  return message
    .replace(
      /^(process \d+(?: \(id \d+\))?), event (\d+) /,
      (_, process, event) => `${process}, step ${step(event)} `,
    )
    .replace(/^events (\d+) to (\d+) /, (_, from, to) => `steps ${step(from)} to ${step(to)} `);
}

/** @param {Cursor} cursor */
function notices(cursor) {
  const fault = trace.violation ?? trace.error;
  const goThere = button(
    { id: "to-fault", title: "Go there (V)" },
    () => cursor.goToFault(),
    isFaultCutOff || !trace.violation
      ? "Go to the last step"
      : `Go to step ${grouped(faultStep() ?? 0)}`,
  );
  const loop =
    trace.loop !== undefined &&
    html(
      "span",
      { class: "aside" },
      `loop: steps ${grouped(trace.loop + 1)} to ${grouped(trace.events.length)}`,
    );
  const stop = `The ${trace.stopped_by} limit ended this execution early`;
  const cut = `The trace was cut after ${counted(trace.events.length, "step")}, at --trace-limit`;
  return [
    fault &&
      notice(
        "fault",
        `✗ ${printable(String(fault.kind))}`,
        inSteps(String(fault.message ?? "the trace does not say more"))
          // The notice stays while the reader goes to other steps.
          .replace(
            /^after this step/,
            isFaultCutOff ? "after a later step" : `after step ${grouped(faultStep() ?? 0)}`,
          ),
        !trace.truncated && loop,
        goThere,
        causes(cursor),
      ),
    trace.stopped_by !== undefined && notice("caution", "inconclusive", stop),
    trace.truncated && notice("caution", "truncated", cut),
  ];
}

/** What kind of execution this is, where no proof says so. */
function introduction() {
  const aim = trace.task === undefined ? "elect one leader" : "solve their task";
  if (trace.violation) {
    return `This is a counterexample: the processes should ${aim}, and this order of steps breaks a rule. Step back to see how. `;
  }
  return trace.error
    ? "This execution stops at a step that fails. The page shows all the steps before that one. "
    : `This is one execution, in which the processes try to ${aim}. Another order of steps may end otherwise. `;
}

/** @param {Cursor} cursor */
export function mountHeader(cursor) {
  const name = printable(trace.algorithm.name);
  document.title = `${name}, ${facts()[0]} · ringbound`;
  redraw("name", name);
  redraw("facts", printable(facts().join(" · ")));
  const { execution } = mainScene;
  const naming = execution.network.graph?.names
    ? `Each process has its name beside it, and its id inside: ${execution.name(0)} has the id ${trace.ring.ids[0]}.`
    : `Processes are numbered by position: p0 is process 0, and has the id ${trace.ring.ids[0]}.`;
  redraw("introduction", claim === "" && introduction(), naming);
  redraw("notices", ...notices(cursor));
  // A lemma can hold on an execution that is no correct election.
  const holds = trace.lemma
    ? `the ${trace.lemma} lemma holds here`
    : trace.rules?.only
      ? `✓ this execution is free of ${printable(String(trace.rules.only))}`
      : "✓ this execution breaks no rule";
  redraw("holds", trace.verdict === "holds" && holds);
  byId("holds").classList.toggle("lemma", Boolean(trace.lemma));
  byId("theme").onclick = switchTheme;
}
