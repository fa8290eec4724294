// Expected costs and probabilities of a decision process, a strong component at a time.
#pragma once

#include <functional>

#include "explorer/expect/equations.hpp"
#include "explorer/expect/quantity.hpp"
#include "explorer/graph/components.hpp"

namespace ringbound::expectation {

// Fractions are worked out for a graph of up to this many transitions, and until this many
// operations on them have been spent.
inline constexpr std::size_t most_transitions_for_fractions = 1'000'000;
inline constexpr std::int64_t most_operations_on_fractions = 5'000'000;

// The graph may have an end component only if all that is asked is its least cost, and every such
// component costs something.
class Solver {
 public:
  using Target = std::function<bool(Vertex)>;

  Solver(const StateGraph& graph, bool wants_fractions);

  Quantity cost(Aim aim) { return solve(aim, nullptr); }
  // Of stopping at a vertex that `is_target` accepts.
  Quantity probability(Aim aim, const Target& is_target) { return solve(aim, is_target); }

 private:
  template <class Number>
  class Pass;

  Quantity solve(Aim aim, const Target& is_target);

  const StateGraph& graph_;
  Components components_;
  std::int64_t operations_left_;
};

}  // namespace ringbound::expectation
