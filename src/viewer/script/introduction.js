// A few sentences on what kind of execution the page shows, and what its verdict means.

import { Configuration } from "viewer/configuration.js";
import { mainScene } from "viewer/scene.js";
import { trace } from "viewer/trace.js";
import { counted, grouped } from "viewer/words.js";

function symmetry() {
  const { execution } = mainScene;
  const leaders = new Configuration(execution, execution.length).leaders().length;
  const outcome = leaders === 0 ? "no leader" : counted(leaders, "leader");
  return [
    "The symmetry lemma says that processes with the same id and the same surroundings stay in equal states, round after round, unless they draw coins.",
    "So if one of them is elected, its whole class is.",
    trace.verdict === "holds" &&
      !trace.truncated &&
      `This execution ends with ${outcome}${leaders === 1 ? "." : ": the lemma holds, and the election fails."}`,
  ];
}

function order() {
  return [
    "The order lemma says that an algorithm that only compares ids cannot tell two processes apart while the ids near them are in the same order.",
    "Those that agree up to distance k send and decide alike for k + 1 active rounds.",
    "The verdict is on that, and not on the election.",
  ];
}

function synchronousAdversary() {
  const claim =
    "On this ring many processes see their neighbours' ids in the same order. If the algorithm only compares ids, a whole class sends whenever one of its members does.";
  if (trace.bound !== undefined) {
    return [
      claim,
      `That gives a lower bound: every such election sends at least ${counted(trace.bound, "message")} here.`,
    ];
  }
  return [
    claim,
    trace.verdict === "holds" &&
      "That lower bound does not apply here, since this algorithm reads the values of ids or draws coins.",
  ];
}

function pastingAdversary() {
  return [
    "The adversary runs short lines of processes apart, and then pastes them together in pairs, in the way that causes more messages.",
    trace.bound === undefined
      ? "The lower bound of that proof is not claimed for this execution."
      : `That gives a lower bound: at least ${grouped(trace.bound)} deliveries while one edge of the ring stays open.`,
  ];
}

function plainExecution() {
  const aim = trace.task === undefined ? "elect one leader" : "solve their task";
  if (trace.violation) {
    return [
      `This is a counterexample: the processes should ${aim}, and this order of steps breaks a rule. Step back to see how.`,
    ];
  }
  return trace.error
    ? ["This execution stops at a step that fails. The page shows all the steps before that one."]
    : [
        `This is one execution, in which the processes try to ${aim}. Another order of steps may end otherwise.`,
      ];
}

function sentences() {
  if (trace.lemma) {
    return trace.lemma === "symmetry" ? symmetry() : order();
  }
  if (trace.open) {
    return pastingAdversary();
  }
  return trace.active_rounds ? synchronousAdversary() : plainExecution();
}

export function introduction() {
  const naming = `Processes are numbered by position: process 0 is p0 in the pictures, and has the id ${trace.ring.ids[0]}.`;
  return [...sentences(), naming].filter(Boolean).join(" ");
}
