// No election without ids works on every graph (Angluin).
//
// Take k copies of a graph, and lead one edge on a cycle from each copy to the next. In this cover
// every process has the same view as its original. So if all copies take each step of an execution
// of the graph, with the same coins, one leader becomes k, and none stays none.
#include "adversary/proofs/parts/cycles.hpp"
#include "adversary/proofs/parts/run.hpp"
#include "adversary/proofs/parts/sentences.hpp"

namespace ringbound {
namespace {

struct Cover {
  Network network;
  std::vector<Edge> joints;  // The edges from one copy to the next.
};

// Copy c has the positions from c n on.
Cover cover_of(const Network& base, std::size_t copies) {
  Cover cover{{fresh_ids(1, copies * base.size())}};
  std::size_t joint = base.size() - 1;
  if (base.graph) {
    const std::vector<Edge> cuttable = edges_on_cycles(*base.graph);
    if (cuttable.empty()) {
      ProofContext::fail_premise("the graph is a tree, and a tree has no larger cover");
    }
    joint = number(cuttable.front());
    Graph graph = copies_of(*base.graph, copies);
    for (std::size_t edge = joint; edge < graph.edges.size(); edge += base.edge_count()) {
      Position& end = graph.edges[edge][1];
      end = position_at((number(end) + base.size()) % graph.size);
    }
    cover.network.graph = wired(std::move(graph));
  }
  for (std::size_t copy = 0; copy < copies; ++copy) {
    cover.joints.push_back(static_cast<Edge>(joint + copy * base.edge_count()));
  }
  return cover;
}

ExecutionPlan lifted(const AsynchronousRun& run, const Network& cover) {
  const std::size_t size = run.execution().ring().size();
  ExecutionPlan plan{.network = cover, .goes_past_violation = run.counts().decisions.has_leader()};
  run.context().limits.reserve(run.counts().events * (cover.size() / size) * sizeof(Action));
  for (std::size_t index = 0; index < cover.size(); ++index) {
    plan.coin_streams.push_back(index % size);
  }
  for (const Action& action : run.steps()) {
    for (std::size_t first = 0; first < cover.size(); first += size) {
      append_shifted(plan.steps, {action}, first);
    }
  }
  if (run.loop()) {
    plan.loop = *run.loop() * (cover.size() / size);
  }
  return plan;
}

Argument cover_argument(ProofContext& context, const AsynchronousRun& run, const Cover& cover,
                        const ShownExecution& shown) {
  const Network& base = run.execution().ring();
  const std::size_t copies = context.question.copies;
  const std::string small = fmt::format("a {} of {}", base.noun(), grouped(base.size()));
  const std::string large = fmt::format("a {} of {}", base.noun(), grouped(cover.network.size()));
  const std::vector<Position> leaders = run.execution().leaders();
  const Position one = leaders.empty() ? Position{} : leaders[0];
  Argument argument{fmt::format(
      "An algorithm without ids cannot tell {} from {} that is made of {} copies of it, even if it "
      "draws coins. So if it can elect one leader on the first, it can elect {} on the second.",
      small, large, grouped(copies), grouped(copies))};

  const ArgumentView alone =
      with_view_of(one, context.view_of_other(argument, {base, {}, run.steps()}, "on " + small));
  argument.steps.push_back(
      {fmt::format("Take one execution on {}{}. After {} it {}.", small,
                   context.observed().has(Feature::size)
                       ? fmt::format(", whose processes are told that there are {}",
                                     grouped(cover.network.size()))
                       : "",
                   counted(run.counts().events, "step"),
                   !leaders.empty()          ? "has elected " + processes_text(just(one))
                   : run.model().quiescent() ? "is quiet, and has no leader"
                                             : "has no leader"),
       {alone}});
  argument.steps.push_back(
      {fmt::format("Take {} copies of it, and lead one edge on a cycle from each copy to the next. "
                   "That gives {}, in which processes i and i + {} have the same ports, with "
                   "copies of the same neighbours behind them.",
                   grouped(copies), large, grouped(base.size())),
       {{0, {{"the edges from one copy to the next", {}, std::nullopt, cover.joints}}}}});

  ArgumentView together = with_view_of(one, {shown.run.counts.events, {}, "on " + large});
  Mark twins{"its copies", {}, Interval{0, shown.run.counts.events}};
  for (std::size_t copy = 1; copy < copies; ++copy) {
    twins.processes.push_back(just(position_at(number(one) + copy * base.size())));
  }
  together.marks.push_back(std::move(twins));
  argument.steps.push_back(
      {fmt::format("Let all copies of a process take each of its steps, with the same coins. Then "
                   "each copy of process {0} receives just what process {0} received before, so it "
                   "cannot tell the two executions apart.",
                   number(one)),
       {together, alone}});
  argument.steps.push_back(closing_step(
      shown.run.leaders.size() > 1
          ? fmt::format(
                "So whatever one copy decides, all do, and in the end there are {} leaders.",
                grouped(shown.run.leaders.size()))
          : "So whatever one copy does, all do.",
      shown));
  return argument;
}

}  // namespace

ProofResult cover_proof(ProofContext& context) {
  context.require_asynchronous_model();
  context.rule_out({Feature::id, Feature::weight, Feature::neighbour, Feature::input});
  Network base = context.question.network;
  const Cover cover = cover_of(base, context.question.copies);
  base.told_size = cover.network.size();

  AsynchronousRun run(context, {base});
  const std::uint64_t most_sent = context.far_beyond(base.edge_count());
  OldestSteps(run).take_while(
      [&] { return !run.counts().decisions.has_leader() && run.counts().sent < most_sent; });
  if (context.observed().has(Feature::coin) && context.observed().has(Feature::size)) {
    ProofContext::fail_premise(
        "the algorithm draws coins and reads the number of processes, and with both an election is "
        "possible");
  }

  ProofResult result{context.show(lifted(run, cover.network))};
  result.argument = cover_argument(context, run, cover, *result.shown);
  result.assumed = base.graph ? "the algorithm claims every connected graph"
                              : "the algorithm claims rings of every size";
  if (!result.shown->run.violation) {
    result.no_verdict =
        context.setup_of_parts().rules.is_partial
            ? NoVerdict{"only", "the execution breaks none of the rules that --only has chosen"}
            : NoVerdict{"endless", fmt::format("after {} the copies still act alike and have no "
                                               "leader, but the execution neither ends nor repeats",
                                               counted(result.shown->run.counts.sent, "message"))};
  }
  return result;
}

}  // namespace ringbound
