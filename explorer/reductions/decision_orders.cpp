#include "explorer/reductions/decision_orders.hpp"

#include <limits>

namespace ringbound {
namespace {

constexpr EnumSet<Aspect> decisions_and_constants{Aspect::decision, Aspect::id, Aspect::input,
                                                  Aspect::swapped, Aspect::crashed};
constexpr std::size_t most_shapes_kept = 1 << 16;

[[noreturn]] void leave_to_breadth_first() {
  throw BrokenAssumption{Assumption::one_schedule_suffices};
}

}  // namespace

DecisionOrders::Set DecisionOrders::History::note_step(const StepTable& steps, Position position,
                                                       Local before, const StepOutcome& outcome,
                                                       Set heard) {
  Set& past = known[number(position)] |= heard;
  if (outcome.decided ||
      (steps.process(outcome.next).has_lost && !steps.process(before).has_lost)) {
    if (decisions.size() == std::numeric_limits<Set>::digits) {
      leave_to_breadth_first();
    }
    decisions.push_back({position, outcome.next, past});
    past |= Set{1} << (decisions.size() - 1);
  }
  return past;
}

DecisionOrders::DecisionOrders(const Search& search) : search_(search), task_(search) {
  for (std::size_t index = 0; index < search.ring.size(); ++index) {
    row_.push_back(number(search.steps.fresh_local(search.ring, position_at(index))));
  }
}

void DecisionOrders::check(const History& history) {
  shape_.clear();
  for (const auto& [position, after, past] : history.decisions) {
    const Process& process = search_.steps.process(after);
    shape_.insert(shape_.end(), {number(position),
                                 process.has_lost      ? 2U
                                 : process.is_leader() ? 1U
                                                       : 0U,
                                 past});
  }
  if (checked_shapes_.contains(shape_)) {
    return;
  }
  try {
    check_sets(history.decisions, 0, 0);
  } catch (const Error& error) {
    // The rows are real only in their decisions, so a mistake of the task may not be real either.
    error.kind == ErrorKind::task ? leave_to_breadth_first() : throw;
  }
  if (checked_shapes_.size() == most_shapes_kept) {
    checked_shapes_.clear();
  }
  checked_shapes_.insert(shape_);
}

void DecisionOrders::check_sets(std::span<const History::Decision> decisions, std::size_t next,
                                Set made) {
  if (next == decisions.size()) {
    search_.throw_if_stopped();
    if (task_.failing_part(TaskFunction::invariant, row_, search_.order.known()) ||
        !task_.aspects_read().is_within(decisions_and_constants)) {
      leave_to_breadth_first();
    }
    return;
  }
  check_sets(decisions, next + 1, made);
  const auto& [position, after, past] = decisions[next];
  if ((past & ~made) == 0) {
    const std::uint32_t before = std::exchange(row_[number(position)], number(after));
    check_sets(decisions, next + 1, made | Set{1} << next);
    row_[number(position)] = before;
  }
}

}  // namespace ringbound
