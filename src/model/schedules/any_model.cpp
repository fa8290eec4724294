#include "model/schedules/any_model.hpp"

#include <algorithm>

#include <ringbound/node.hpp>

namespace ringbound {

AnyModelSchedule::AnyModelSchedule(AsynchronousExecution model, std::optional<std::uint64_t> seed)
    : model_(std::move(model)), turns_(execution().ring().size(), no_turn) {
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

// No message has overtaken another, so a channel's oldest is at place 0.
std::optional<Action> AnyModelSchedule::oldest_action(Position position) const {
  std::optional<Action> oldest;
  const auto consider = [&](const Action& action) {
    oldest = !oldest || age_of(action) < age_of(*oldest) ? action : oldest;
  };
  if (!model_.only_receives(position)) {
    std::ranges::for_each(model_.actions_of(position, false), consider);
    return oldest;
  }
  for (const Port port : model_.in_flight().busy_ports(position)) {
    consider(Action::deliver(channel_into(position, port)));
  }
  return oldest;
}

Action AnyModelSchedule::drawn_action(Position position) {
  if (model_.only_receives(position)) {
    return model_.action_at(position, random_->below(model_.action_count(position)));
  }
  const std::vector<Action> actions = model_.actions_of(position, false);
  return actions[random_->below(actions.size())];
}

void AnyModelSchedule::step() {
  const bool was_quiet = model_.ring_readiness().is_quiet;
  std::optional<Action> action = drawn_fault();
  if (!action) {
    const auto [turn, position] = queue_.top();
    queue_.pop();
    now_ = turn;
    turns_[number(position)] = no_turn;
    action = random_ ? drawn_action(position) : oldest_action(position).value();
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
  while (!queue_.empty() && turns_[number(queue_.top().second)] != queue_.top().first) {
    queue_.pop();
  }
}

std::optional<Action> AnyModelSchedule::drawn_fault() {
  if (!random_ || execution().setup().faults.empty() ||
      random_->below(steps_for_each_fault_) != 0) {
    return std::nullopt;
  }
  const Position victim =
      random_->below(4) == 0 ? position_at(random_->below(turns_.size())) : queue_.top().second;
  const std::vector<Action> faults = model_.actions_of(victim, true);
  return faults.empty() ? std::nullopt : std::optional(faults[random_->below(faults.size())]);
}

std::uint64_t AnyModelSchedule::next_turn(Position position) {
  if (!random_) {
    const std::optional<Action> oldest = oldest_action(position);
    return oldest ? age_of(*oldest) : no_turn;
  }
  if (model_.only_receives(position) ? model_.action_count(position) == 0
                                     : model_.actions_of(position, false).empty()) {
    return no_turn;
  }
  constexpr std::uint64_t doublings = 12;
  const std::uint64_t turn = turns_[number(position)];
  return turn != no_turn ? turn
                         : now_ + random_->below(std::uint64_t{16} << random_->below(doublings));
}

void AnyModelSchedule::update_turn(Position position) {
  const std::uint64_t turn = next_turn(position);
  if (std::exchange(turns_[number(position)], turn) != turn && turn != no_turn) {
    queue_.emplace(turn, position);
  }
}

}  // namespace ringbound
