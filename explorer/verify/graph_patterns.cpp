#include "explorer/verify/graph_patterns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace ringbound {

GraphChoices open_choices(const Setup& setup, const Question& question, Features observed) {
  return {.ports = question.ports != Openness::fixed,
          .weights = observed.has(Feature::weight) && question.weights.empty() &&
                     question.graphs->draw(question.size, 0)->weights.empty(),
          .root = observed.has(Feature::input) && question.has_root(setup) &&
                  question.root_choice != Openness::fixed};
}

GraphPatterns::GraphPatterns(const Setup& setup, const Question& question, const Graph& graph,
                             GraphChoices choices, StepTable* lazy_ports)
    : choices_(std::move(choices)), graph_(*wired(question.weighted(graph))) {
  if (choices_.ports) {
    numberings_.emplace(graph_, lazy_ports);
  }
  if (question.has_root(setup)) {
    root_ = question.root;
  }
  if (choices_.weights) {
    refuse_if(graph.edges.size() > most_weighted_edges,
              fmt::format("the weights are read, and every order of them is tried only for up to "
                          "{} edges, but the graph has {}; give --weights",
                          most_weighted_edges, graph.edges.size()));
    graph_.weights.resize(graph.edges.size());
    std::iota(graph_.weights.begin(), graph_.weights.end(), 1);
    if (!are_weights_kept()) {
      next_weights();
    }
  }
}

BigCount GraphPatterns::count() const {
  BigCount count = choices_.root ? graph_.size : 1;
  count *= BigCount(factorial(choices_.weights ? graph_.edges.size() : 0));
  for (const std::uint32_t degree : degrees_of(graph_)) {
    count *= BigCount(factorial(choices_.ports ? degree : 0));
  }
  return count;
}

void GraphPatterns::apply_to(Network& network) {
  Graph graph = graph_;
  if (numberings_) {
    numberings_->apply_to(graph);
  }
  network.graph = wired(std::move(graph));
  if (root_) {
    network.inputs = inputs_of_root(graph_.size, *root_);
  }
}

bool GraphPatterns::advance(const Network& searched, const PartialOrder& order) {
  if ((numberings_ && numberings_->advance(searched, order)) ||
      (choices_.weights && next_weights())) {
    return true;
  }
  if (choices_.root) {
    root_ = position_at((number(*root_) + 1) % graph_.size);
  }
  return choices_.root && root_ != Position{};
}

bool GraphPatterns::are_weights_kept() const {
  return std::ranges::all_of(choices_.of_weights.smaller_first, [&](const auto& edges) {
    return graph_.weights[edges.first] < graph_.weights[edges.second];
  });
}

// After the last, it returns false and is at the first that is kept.
bool GraphPatterns::next_weights() {
  bool has_more = true;
  do {
    has_more = std::ranges::next_permutation(graph_.weights).found && has_more;
  } while (!are_weights_kept());
  return has_more;
}

}  // namespace ringbound
