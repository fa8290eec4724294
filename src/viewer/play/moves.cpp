#include "viewer/play/moves.hpp"

#include <algorithm>
#include <set>

namespace ringbound {
namespace {

std::optional<Action> oldest_action(const AsynchronousExecution& model,
                                    const std::set<Edge>& held) {
  const Ring& ring = model.execution().ring();
  std::optional<Action> oldest;
  std::uint64_t least_rank = unlimited;
  for (std::size_t index = 0; index < ring.size(); ++index) {
    for (const Action& action : model.actions_of(position_at(index), false)) {
      const Envelope* message = model.delivered_by(action);
      if (action.kind == ActionKind::start) {
        return action;
      }
      const std::uint64_t rank = message != nullptr ? number(message->number) : unlimited - 1;
      if (rank < least_rank &&
          (message == nullptr || !held.contains(ring.edge_of(action.channel())))) {
        oldest = action;
        least_rank = rank;
      }
    }
  }
  return oldest;
}

// Returns whether the step was possible and did not fail.
bool advance(Branches& branches, TreeNode& node, const Script::Step& step) {
  if (!branches.allows(node, step.action)) {
    return false;
  }
  node = branches.take(node, step);
  return !branches[node].error;
}

}  // namespace

TreeNode run_until_quiet(Branches& branches, TreeNode node, std::span<const Edge> held) {
  const std::set<Edge> edges(held.begin(), held.end());
  for (std::size_t taken = 0; taken < most_steps_until_quiet; ++taken) {
    const std::optional<Action> action = oldest_action(branches.model_at(node), edges);
    if (!action || !advance(branches, node, {*action, {}})) {
      break;
    }
  }
  return node;
}

TreeNode follow_script(Branches& branches, TreeNode node, const Script& script) {
  for (const Script::Step& step : script.steps) {
    if (!advance(branches, node, step)) {
      break;
    }
  }
  return node;
}

TreeNode follow_trace(Branches& branches, const Trace& trace, Limits& limits) {
  TreeNode node = TreeNode::root;
  trace.events.visit(limits, [&](const TraceEvent& event) {
    const std::optional<Action> action =
        names_a_message(event.kind) ? branches.model_at(node).in_flight().delivery_of(event.message)
                                    : Action::start(event.process);
    return action && action->process == event.process &&
           advance(branches, node, {action->as(event.kind), event.coins});
  });
  return node;
}

}  // namespace ringbound
