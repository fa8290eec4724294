#include "explorer/verify/each_graph.hpp"

#include "support/allowance.hpp"

namespace ringbound {
namespace {

constexpr std::chrono::seconds time_for_smaller_graphs{2};

Question question_for(const Setup& setup, Question question, const SharedGraph& graph) {
  question.graphs = std::make_shared<GraphSource>(
      GraphSource{.text = question.graphs->text,
                  .sizes = {graph->size},
                  .every = [graph](std::size_t /*size*/) { return std::vector{graph}; },
                  .draw = [graph](std::size_t /*size*/, std::uint64_t /*seed*/) { return graph; }});
  // So that samples draw them too.
  question.ports = question.ports.value_or(Openness::any);
  if (question.has_root(setup)) {
    question.root_choice = question.root_choice.value_or(Openness::any);
  }
  return question;
}

void add_graph(Verification& all, Verification more) {
  if (all.coverage.graphs > 0 && more.asked_cost.cost.most <= all.asked_cost.cost.most) {
    more.witness = std::move(all.witness);
  }
  for (const auto part : {&Verification::coverage, &Verification::asked_cost}) {
    const Uint128 rings = (more.*part).rings;
    (more.*part).add(all.*part);
    (more.*part).rings = rings;
  }
  if (more.stopped_by == Stop::none && all.stopped_by == Stop::depth) {
    more.stopped_by = Stop::depth;
    more.depth = all.depth;
  }
  more.coverage.graphs = all.coverage.graphs + (more.stopped_by == Stop::none ? 1 : 0);
  all = std::move(more);
}

Verification verify_graphs_of_a_size(const Setup& setup, const Question& question, Limits& limits,
                                     const VerifyOne& verify_one) {
  const std::vector<SharedGraph> graphs = question.graphs->every(question.size);
  Verification all;
  for (const SharedGraph& graph : graphs) {
    Verification found =
        verify_one(setup_for(setup, *graph), question_for(setup, question, graph), limits);
    if (found.has_fault()) {
      return found;
    }
    add_graph(all, std::move(found));
    if (all.stopped_by != Stop::none && all.stopped_by != Stop::depth) {
      break;
    }
  }
  // What an endless search has shown of some depth says nothing of the graphs after it.
  if (all.stopped_by == Stop::growth && all.coverage.graphs + 1 < graphs.size()) {
    all.depth.reset();
  }
  return all;
}

bool has_smaller_sizes(const Question& question) {
  return question.graphs->sizes.empty() && question.ids.empty() && question.id_set.empty() &&
         question.inputs.empty() && question.initiators.empty() && question.weights.empty() &&
         question.root == Position{};
}

}  // namespace

Setup setup_for(const Setup& setup, const Graph& graph) {
  Setup bound = setup.on_network_of(graph.size, graph.edges.size());
  bound.rules.limit_messages_to(bound.rules.max_messages);
  return bound;
}

Verification verify_each_graph(const Setup& setup, const Question& question, Limits& limits,
                               const VerifyOne& verify_one) {
  Verification result = verify_graphs_of_a_size(setup, question, limits, verify_one);
  if (!result.has_fault() || !has_smaller_sizes(question)) {
    return result;
  }
  Allowance allowance(limits, limits.now() + time_for_smaller_graphs);
  Question smaller = question;
  for (smaller.size = 2; smaller.size < question.size && !allowance.limits().stopped();
       ++smaller.size) {
    try {
      Verification found = verify_graphs_of_a_size(setup, smaller, allowance.limits(), verify_one);
      if (found.has_fault() && found.error.has_value() == result.error.has_value()) {
        return found;
      }
    } catch (const Error& error) {
      if (error.kind != ErrorKind::usage) {  // A family may have no graph of that size.
        throw;
      }
    }
  }
  return result;
}

}  // namespace ringbound
