// An election for every graph sends a message for each edge on a cycle (Kutten, Pandurangan, Peleg,
// Robinson and Trehan).
//
// While a graph has sent fewer, some edge on a cycle has had no delivery. Cut it in two copies of
// the graph, and cross the ends: neither copy can tell that from being alone. So both send that
// many, or both elect a leader, or neither does.
#include <algorithm>
#include <map>

#include "adversary/proofs/parts/cycles.hpp"
#include "adversary/proofs/parts/run.hpp"
#include "adversary/proofs/parts/sentences.hpp"

namespace ringbound {
namespace {

// A run of the graph alone, in which nothing is delivered across the `cut`.
struct Half {
  enum class Kind { busy, ruling, idle, broken };

  Kind kind;
  ExecutionPlan plan;
  Edge cut;
  std::uint64_t sent = 0;
};

Half run_half(ProofContext& context, const std::vector<Edge>& cuttable, std::uint64_t first_id) {
  const std::size_t size = context.question.network.size();
  ExecutionPlan plan{{.ids = fresh_ids(first_id, size),
                      .graph = context.question.network.graph,
                      .told_size = 2 * size}};
  plan.coin_streams = coin_streams_by_id(plan.network);
  AsynchronousRun run(context, plan);
  // The end is not judged, since how a half ends says nothing of how the whole does.
  for (OldestSteps steps(run); !steps.quiescent() && run.counts().sent < cuttable.size();) {
    steps.step();
  }
  plan.steps = run.steps();

  std::vector<bool> is_used(plan.network.edge_count());
  for (const Action& action : plan.steps) {
    if (action.kind == ActionKind::deliver) {
      is_used[number(plan.network.edge_of(action.channel()))] = true;
    }
  }
  const Edge cut =
      *std::ranges::find_if(cuttable, [&](Edge edge) { return !is_used[number(edge)]; });

  const Half::Kind kind = run.is_broken()                        ? Half::Kind::broken
                          : run.counts().sent >= cuttable.size() ? Half::Kind::busy
                          : run.counts().decisions.has_leader()  ? Half::Kind::ruling
                                                                 : Half::Kind::idle;
  return {kind, std::move(plan), cut, run.counts().sent};
}

ExecutionPlan crossed(const Half& first, const Half& second) {
  const WiredGraph& half = *first.plan.network.graph;
  Graph graph = copies_of(half, 2);
  const std::size_t one = number(first.cut);
  const std::size_t other = half.edges.size() + number(second.cut);
  std::swap(graph.edges[one][1], graph.edges[other][0]);
  std::swap(graph.ports[one][1], graph.ports[other][0]);

  ExecutionPlan plan{
      {.ids = first.plan.network.ids, .graph = wired(std::move(graph))}, {}, first.plan.steps};
  plan.network.ids.insert(plan.network.ids.end(), second.plan.network.ids.begin(),
                          second.plan.network.ids.end());
  plan.coin_streams = coin_streams_by_id(plan.network);
  append_shifted(plan.steps, second.plan.steps, half.size);
  return plan;
}

void add_dumbbell_steps(ProofContext& context, ProofResult& result, const Half& first,
                        const Half& second) {
  const WiredGraph& graph = *first.plan.network.graph;
  const auto edge_text = [&](Edge edge) {
    const auto [one, other] = graph.edges[number(edge)];
    return fmt::format("from process {} to {}", number(one), number(other));
  };
  const std::uint64_t middle = first.plan.steps.size();
  const std::uint64_t end = middle + second.plan.steps.size();
  const std::vector<Edge> bridges{first.cut,
                                  static_cast<Edge>(graph.edges.size() + number(second.cut))};
  const Mark left{"the first copy", {{0, graph.size}}, Interval{0, middle}};
  const Mark right{"the second copy", {{graph.size, 2 * graph.size}}, Interval{middle, end}};
  const Mark crossing{"the crossed edges", {}, std::nullopt, bridges};
  constexpr std::array outcomes{"has sent that many", "is quiet, and has a leader",
                                "is quiet, and has no leader", "has broken a rule"};

  Argument& argument = result.argument;
  ArgumentView alone = context.view_of_other(argument, first.plan, "the graph alone");
  alone.marks = {left, {crossing.name, {}, std::nullopt, {first.cut}}};
  argument.steps.push_back(
      {fmt::format("The graph has {} on cycles. The adversary runs it alone, but says that there "
                   "are {} processes, until it is quiet or has sent as many messages. After {} it "
                   "{}. Nothing has been delivered across the edge {}.",
                   counted(*result.promise / 2, "edge"), grouped(2 * graph.size),
                   counted(first.sent, "message"), outcomes.at(number(first.kind)),
                   edge_text(first.cut)),
       {alone}});
  argument.steps.push_back(
      {fmt::format(
           "{} The adversary cuts the unused edge in both copies, and crosses the ends. The edges "
           "were on cycles, so the result, a dumbbell of {} processes, is connected.",
           first.kind == Half::Kind::broken
               ? "A second copy of the graph need take no step."
               : fmt::format("A copy with fresh ids does the same, and leaves the edge {} unused.",
                             edge_text(second.cut)),
           grouped(2 * graph.size)),
       {{0, {crossing}}}});
  argument.steps.push_back(
      {"While nothing is delivered across those two edges, no process can tell the dumbbell from "
       "its own copy alone. So the first copy takes the same steps as before.",
       {{middle, {left, crossing}, "in the dumbbell"}, alone}});
  argument.steps.push_back(closing_step(
      first.kind == Half::Kind::broken
          ? "That includes the step that breaks the rule."
          : fmt::format("So does the second, which makes {} + {} messages before anything crosses.",
                        grouped(first.sent), grouped(second.sent)),
      *result.shown));
  argument.steps.back().views[0].marks = {left, right};
}

}  // namespace

ProofResult dumbbell_proof(ProofContext& context) {
  const std::size_t size = context.question.network.size();
  context.require_asynchronous_model();
  context.require_ids_up_to(4 * size);
  context.rule_out({Feature::weight, Feature::neighbour, Feature::input});
  const std::vector<Edge> cuttable = edges_on_cycles(*context.question.network.graph);
  if (cuttable.empty()) {
    ProofContext::fail_premise(
        "the graph is a tree, and the proof needs an edge on a cycle to cut");
  }

  // There are three kinds, so two of four halves are of one kind.
  std::map<Half::Kind, Half> halves;
  std::uint64_t first_id = 1;
  Half second = run_half(context, cuttable, first_id);
  while (second.kind != Half::Kind::broken && halves.emplace(second.kind, second).second) {
    second = run_half(context, cuttable, first_id += size);
  }
  const Half first = second.kind == Half::Kind::broken ? second : halves.at(second.kind);
  if (first.kind == Half::Kind::broken) {
    second.plan = {{.ids = fresh_ids(first_id == 1 ? size + 1 : 1, size)}};
  }

  const std::uint64_t promise = 2 * cuttable.size();
  ExecutionPlan plan = crossed(first, second);
  plan.most_sent = context.far_beyond(promise);
  ProofResult result = bound_on_messages(
      first.kind == Half::Kind::busy ? context.show(plan) : context.show_counterexample(plan),
      promise, "an election that works on every connected graph",
      "on a graph that is made of two copies of this one");
  result.assumed = fmt::format("the algorithm claims every connected graph, with any ids up to {}",
                               grouped(4 * size));
  add_dumbbell_steps(context, result, first, second);
  return result;
}

}  // namespace ringbound
