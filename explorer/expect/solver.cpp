#include "explorer/expect/solver.hpp"

#include "explorer/expect/bounds.hpp"

namespace ringbound::expectation {

// Works out a value for every vertex, from the ends back. If the values that a component leads to
// are off by some share, its own are off by no more, since all the terms are positive.
template <class Number>
class Solver::Pass {
 public:
  Pass(Solver& solver, Aim aim, const Target& is_target)
      : solver_(solver),
        graph_(solver.graph_),
        is_target_(is_target),
        equations_{.aim = aim},
        values_(graph_.size()),
        errors_(is_exact ? 0 : graph_.size()) {}

  // Gives nothing if the operations on fractions run out.
  std::optional<Quantity> run() {
    for (std::size_t component = 0; component < solver_.components_.size(); ++component) {
      graph_.limits().throw_if_stopped();
      const std::span<const Vertex> members = solver_.components_.members(component);
      if (graph_.leaving(members[0]).empty()) {
        values_[members[0]] = is_target_ && is_target_(members[0]) ? 1 : 0;
      } else if (!solve(members)) {
        return std::nullopt;
      }
    }
    if constexpr (is_exact) {
      return Quantity::of(values_[vertex::initial]);
    } else {
      return Quantity{values_[vertex::initial], errors_[vertex::initial]};
    }
  }

 private:
  static constexpr bool is_exact = std::is_same_v<Number, Fraction>;

  bool solve(std::span<const Vertex> members) {
    inherited_error_ = 0;
    equations_.options.resize(members.size());
    bool has_cycle = false;
    for (std::size_t unknown = 0; unknown < members.size(); ++unknown) {
      auto& options = equations_.options[unknown];
      options.clear();
      graph_.for_each_action(members[unknown], [&](Transitions action) {
        has_cycle |= !options.emplace_back(option_of(action, members)).terms.empty();
      });
    }
    if (!has_cycle) {
      keep(members[0], equations_.best(0, {}), 0);
      return !is_exact || solver_.operations_left_ >= 0;
    }
    if constexpr (is_exact) {
      auto values = PolicyIteration(equations_, solver_.operations_left_, graph_.limits()).solve();
      for (std::size_t unknown = 0; values && unknown < members.size(); ++unknown) {
        keep(members[unknown], std::move((*values)[unknown]), 0);
      }
      return values.has_value();
    } else {
      const Bounded bounded = solve_within_bounds(equations_, graph_.limits());
      for (std::size_t unknown = 0; unknown < members.size(); ++unknown) {
        keep(members[unknown], bounded.values[unknown], bounded.relative_error);
      }
      return true;
    }
  }

  Option<Number> option_of(Transitions action, std::span<const Vertex> members) {
    const Components& components = solver_.components_;
    Option<Number> option;
    for (const Transition& way : action) {
      const std::uint64_t cost = is_target_ ? 0 : way.cost;
      if (components.of(way.to) == components.of(members[0])) {
        const auto member = std::ranges::lower_bound(members, way.to, std::greater());
        option.terms.push_back({static_cast<std::uint32_t>(member - members.begin()), way.one_in});
        option.constant += Number(cost) / way.one_in;
        continue;
      }
      option.constant += (values_[way.to] + cost) / way.one_in;
      if constexpr (!is_exact) {
        inherited_error_ =
            std::max<double>(inherited_error_, errors_[way.to] + rounding_of(action.size()));
      }
    }
    if constexpr (!is_exact) {
      inherited_error_ = std::max<double>(inherited_error_, rounding_of(action.size()));
    }
    option.leaving = chance_of_leaving(action, option, members[0]);
    return option;
  }

  Number chance_of_leaving(Transitions action, const Option<Number>& option, Vertex from) const {
    Number leaving = option.terms.empty() ? 1 : 0;
    for (const Transition& way : option.terms.empty() ? Transitions() : action) {
      if (solver_.components_.of(way.to) != solver_.components_.of(from)) {
        leaving += Number(1) / way.one_in;
      }
    }
    return leaving;
  }

  void keep(Vertex at, Number value, double own_error) {
    if constexpr (is_exact) {
      const std::int64_t words = 1 + msb(denominator(value)) / 64;
      solver_.operations_left_ -= words * words * std::ssize(graph_.leaving(at));
    } else {
      errors_[at] = inherited_error_ + own_error + inherited_error_ * own_error;
    }
    values_[at] = std::move(value);
  }

  Solver& solver_;
  const StateGraph& graph_;
  const Target& is_target_;  // Null for a cost.
  Equations<Number> equations_;
  std::vector<Number> values_;
  std::vector<double> errors_;
  double inherited_error_ = 0;
};

Solver::Solver(const StateGraph& graph, bool wants_fractions)
    : graph_(graph),
      components_(graph),
      operations_left_(wants_fractions &&
                               graph.transitions().size() <= most_transitions_for_fractions
                           ? most_operations_on_fractions
                           : 0) {}

Quantity Solver::solve(Aim aim, const Target& is_target) {
  if (operations_left_ > 0) {
    if (std::optional<Quantity> exact = Pass<Fraction>(*this, aim, is_target).run()) {
      return *exact;
    }
  }
  graph_.limits().reserve(graph_.size() * (sizeof(long double) + sizeof(double)));
  return *Pass<long double>(*this, aim, is_target).run();
}

}  // namespace ringbound::expectation
