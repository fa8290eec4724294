#include "adversary/worst/lines/pivots.hpp"

#include <algorithm>

#include "adversary/worst/lines/line_runner.hpp"
#include "support/platform.hpp"

namespace ringbound {
namespace {

// The two kinds of pivot are compared on a ring of this size.
constexpr std::size_t size_to_choose_pivot = 256;

// How far a causal past goes to the left and to the right of the pivot.
struct Reach {
  std::uint32_t left = 0;
  std::uint32_t right = 0;

  void add(Reach other) {
    left = std::max(left, other.left);
    right = std::max(right, other.right);
  }
};

// At index k: the costs of the steps whose causal past has k processes besides the pivot.
using CostsByReach = std::vector<std::vector<std::pair<Reach, std::uint64_t>>>;

CostsByReach try_between_long_lines(const Layout& layout, Pivot pivot, LineRunner& runner) {
  const QuietLine left = runner.run_with_numbers(layout, 1);
  const QuietLine right = runner.run_with_numbers(layout, 1 + layout.length());
  const std::uint32_t middle = layout.length();
  // A line of any length is taken to have the same messages waiting.
  std::vector<Reach> of_message(left.waiting[1].size(), {1, 0});
  of_message.resize(of_message.size() + right.waiting[0].size(), {0, 1});
  std::vector<Reach> of_process(2 * middle + 1);
  CostsByReach costs(middle);
  runner.try_paste({layout, left}, {layout, right}, {pivot}, [&](const LineRunner::Step& step) {
    Reach& reach = of_process[step.position];
    reach.add({middle - std::min(middle, step.position), std::max(middle, step.position) - middle});
    reach.add(step.delivered ? of_message[to_size(*step.delivered)] : Reach());
    if (reach.left + reach.right >= middle) {
      return false;  // No line has room for this step, or for any that it causes.
    }
    of_message.resize(to_size(step.first_sent + step.sent), reach);
    if (step.cost > 0) {
      costs[reach.left + reach.right].emplace_back(reach, step.cost);
    }
    return true;
  });
  return costs;
}

// For each length, that of the left part of its costliest line.
std::vector<std::uint32_t> best_splits(const CostsByReach& costs, const Limits& limits) {
  const std::size_t size = costs.size();
  std::vector<std::uint32_t> splits(size);
  std::vector<std::uint64_t> most(size);
  // Of the steps that fit a line of this length at all. Such a step counts from the split that
  // gives it room on the left, until the split that leaves it none on the right.
  std::vector<std::uint64_t> by_left(size);
  std::vector<std::uint64_t> by_right(size);
  for (std::size_t length = 1; length < size; ++length) {
    limits.throw_if_stopped();
    for (const auto& [reach, cost] : costs[length - 1]) {
      by_left[reach.left] += cost;
      by_right[reach.right] += cost;
    }
    std::uint64_t added = 0;
    std::uint64_t best = 0;
    for (std::size_t left = 0; left < length; ++left) {
      const std::size_t right = length - 1 - left;
      added += by_left[left];
      if (const std::uint64_t cost = most[left] + most[right] + added; cost > best) [[unlikely]] {
        best = cost;
        splits[length] = left;
      }
      added -= by_right[right];
    }
    most[length] = best;
  }
  return splits;
}

// The ring is a pivot and one line. As in the trial, each right part has the larger ids.
Layout lay_out(const std::vector<std::uint32_t>& splits, Pivot pivot) {
  struct Part {
    std::uint32_t first;
    std::uint32_t length;
    std::uint32_t lowest;
  };
  Layout layout(Ranks(splits.size()));
  std::vector<Part> parts{{0, layout.length(), 0}};
  while (!parts.empty()) {
    const auto [first, length, lowest] = parts.back();
    parts.pop_back();
    const std::uint32_t left = length == layout.length() ? 0 : splits[length];
    const std::uint32_t others = pivot == Pivot::largest ? lowest : lowest + 1;
    layout.ranks[first + left] = pivot == Pivot::largest ? lowest + length - 1 : lowest;
    if (left > 0) {
      layout.open(first + left, length, {});
      parts.push_back({first, left, others});
    }
    if (left + 1 < length) {
      layout.open(first + left + 1, length, {}, true);
      parts.push_back({first + left + 1, length - 1 - left, others + left});
    }
  }
  return layout;
}

// Returns the cost of the ring, which has the size of the model.
std::uint64_t try_pivot(Pivot pivot, std::span<const Leaf> model, Evaluator& evaluator) {
  LineRunner runner(evaluator.conditions, model.size(), evaluator.limits);
  std::optional<Layout> layout;
  try {
    const CostsByReach costs = try_between_long_lines(Layout(ranks_in(model)), pivot, runner);
    layout = lay_out(best_splits(costs, evaluator.limits), pivot);
  } catch (const LinesGivenUp&) {
    return 0;  // Its suspect is longer than the ring.
  }
  evaluator.steps += runner.steps;
  return evaluator.evaluate_both_ways(layout->closed(model.size()));
}

}  // namespace

void try_pivots(Evaluator& evaluator) {
  const std::vector<Leaf> model = evaluator.best().candidate.processes;
  const std::span<const Leaf> start =
      std::span(model).first(std::min(model.size(), size_to_choose_pivot));
  const bool is_small = start.size() == model.size();
  Evaluator smaller = evaluator.for_smaller_rings(unlimited);
  Evaluator& chooser = is_small ? evaluator : smaller;
  const std::uint64_t with_largest = try_pivot(Pivot::largest, start, chooser);
  const std::uint64_t with_smallest =
      chooser.has_fault() ? 0 : try_pivot(Pivot::smallest, start, chooser);
  evaluator.learn_from_smaller_rings(smaller);
  if (!is_small) {
    try_pivot(with_largest >= with_smallest ? Pivot::largest : Pivot::smallest, model, evaluator);
  }
}

}  // namespace ringbound
