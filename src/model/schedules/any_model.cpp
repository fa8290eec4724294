#include "model/schedules/any_model.hpp"

#include <algorithm>

#include <ringbound/node.hpp>

namespace ringbound {

AnyModelSchedule::AnyModelSchedule(AsynchronousExecution model, std::optional<std::uint64_t> seed)
    : model_(std::move(model)), turns_(execution().ring().size()) {
  if (seed) {
    random_ = Random(*seed).fork(unlimited);
    // So that the budget is mostly spent within the few steps of each process that most runs have.
    const std::uint64_t faults = std::max(execution().setup().faults.of_each_kind.total(), 1U);
    steps_for_each_fault_ = 2 + random_->below(1 + 2 * turns_.size() / faults);
  }
  for (std::size_t index = 0; index < turns_.size(); ++index) {
    update_turn(position_at(index));
  }
}

std::uint64_t AnyModelSchedule::age_of(const Action& action) const {
  const Envelope* message = model_.delivered_by(action);
  return message == nullptr ? 0 : 1 + number(message->number);
}

void AnyModelSchedule::step() {
  const bool was_quiet = model_.ring_readiness().is_quiet;
  std::optional<Action> action = drawn_fault();
  if (!action) {
    now_ = queue_.begin()->first;
    const Position position = queue_.extract(queue_.begin()).value().second;
    turns_[number(position)].reset();
    const std::vector<Action> actions = model_.actions_of(position, false);
    action = random_
                 ? actions[random_->below(actions.size())]
                 : std::ranges::min(actions, {}, [&](const Action& one) { return age_of(one); });
  }
  model_.take(*action);
  update_turn(action->process);
  execution().visit_reached(action->process, [&](Position neighbour) { update_turn(neighbour); });
  if (execution().setup().capacity != unlimited) {
    // Any of its neighbours may have waited for room.
    for (const Port port : Ports(execution().wiring().degree(action->process))) {
      update_turn(execution().wiring().neighbour(action->process, port));
    }
  }
  if (was_quiet != model_.ring_readiness().is_quiet) {
    for (const auto& [position, since] : model_.timers()) {
      update_turn(position);
    }
  }
}

std::optional<Action> AnyModelSchedule::drawn_fault() {
  if (!random_ || execution().setup().faults.empty() ||
      random_->below(steps_for_each_fault_) != 0) {
    return std::nullopt;
  }
  const Position victim =
      random_->below(4) == 0 ? position_at(random_->below(turns_.size())) : queue_.begin()->second;
  const std::vector<Action> faults = model_.actions_of(victim, true);
  return faults.empty() ? std::nullopt : std::optional(faults[random_->below(faults.size())]);
}

void AnyModelSchedule::update_turn(Position position) {
  std::optional<std::uint64_t>& turn = turns_[number(position)];
  std::optional<std::uint64_t> next;
  for (const Action& action : model_.actions_of(position, false)) {
    next = std::min(next.value_or(unlimited), age_of(action));
  }
  if (next && random_) {
    constexpr std::uint64_t doublings = 12;
    next = turn ? *turn : now_ + random_->below(std::uint64_t{16} << random_->below(doublings));
  }
  if (turn) {
    queue_.erase({*turn, position});
  }
  turn = next;
  if (turn) {
    queue_.emplace(*turn, position);
  }
}

}  // namespace ringbound
