#include "explorer/reductions/lazy_waking.hpp"

namespace ringbound {
namespace {

// The leaf of a step that breaks no rule, if the order settles which it is.
std::optional<std::uint32_t> settled_leaf(StepTable& steps, Local local, Trigger trigger,
                                          const PartialOrder& order) {
  using Kind = StepTable::Node::Kind;
  for (std::uint32_t index = steps.root(local, trigger);;) {
    const StepTable::Node& node = steps.node(index);
    if (node.kind == Kind::outcome) {
      return node.outcome.broken ? std::nullopt : std::optional(index);
    }
    if (node.kind == Kind::unknown) {
      LazyOrder any_that_fits(order);
      steps.learn(local, trigger, index, any_that_fits);
    } else if (node.kind == Kind::comparison && order.decides(node.first, node.second)) {
      index = node.children + (order.knows_less(node.first, node.second) ? 1 : 0);
    } else {
      return std::nullopt;
    }
  }
}

}  // namespace

bool wakes_as_if_started(StepTable& steps, Local fresh, Trigger message, std::uint32_t leaf,
                         const PartialOrder& order) {
  const std::optional<std::uint32_t> start = settled_leaf(steps, fresh, Trigger::start, order);
  if (!start || steps.node(*start).outcome.sent > steps.node(leaf).outcome.sent) {
    return false;
  }
  const std::optional<std::uint32_t> delivery =
      settled_leaf(steps, steps.node(*start).outcome.next, message, order);
  if (!delivery) {
    return false;
  }
  const StepOutcome& woken = steps.node(leaf).outcome;
  const StepOutcome& first = steps.node(*start).outcome;
  const StepOutcome& second = steps.node(*delivery).outcome;
  const std::size_t way = number(steps.assumptions().direction());
  return !woken.broken && woken.next == second.next &&
         woken.words[way] == steps.words().joined(first.words[way], second.words[way]) &&
         steps.weights(leaf).cost == steps.weights(*start).cost + steps.weights(*delivery).cost;
}

}  // namespace ringbound
