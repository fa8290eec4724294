#pragma once

#include <optional>
#include <vector>

#include "explorer/reductions/automorphisms.hpp"
#include "explorer/reductions/numberings.hpp"
#include "explorer/verify/question.hpp"
#include "support/big_count.hpp"

namespace ringbound {

// What a search on a graph tries in every way.
struct GraphChoices {
  bool ports = false;
  bool weights = false;
  bool root = false;
  SymmetryBreaking of_weights = {};
};

// Those that the question leaves open, and that could matter to an algorithm with these features.
GraphChoices open_choices(const Setup& setup, const Question& question, Features observed);

// Goes through the numberings, the weights and the roots of one graph.
class GraphPatterns {
 public:
  static constexpr std::size_t most_weighted_edges = 10;

  // With `lazy_ports`, see Numberings. Throws a usage error if there are too many.
  GraphPatterns(const Setup& setup, const Question& question, const Graph& graph,
                GraphChoices choices, StepTable* lazy_ports = nullptr);

  BigCount count() const;  // With those that a reduction leaves out.
  // Sets the graph and, if there is a root, the inputs.
  void apply_to(Network& network);
  // Returns false after the last, and is then at the first again.
  bool advance(const Network& searched, const PartialOrder& order);

 private:
  bool are_weights_kept() const;
  bool next_weights();

  GraphChoices choices_;
  Graph graph_;  // With the ports as they are listed, and the current weights.
  std::optional<Numberings> numberings_;
  std::optional<Position> root_;
};

}  // namespace ringbound
