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
  next_ = next_process();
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

Action AnyModelSchedule::take_turn(Position position) {
  if (queue_.empty()) {
    return {ActionKind::timeout, position};
  }
  model_.prefetch_messages(position);
  now_ = std::exchange(turns_[number(position)], no_turn);
  queue_.pop();
  if (!queue_.empty()) {
    model_.prefetch_around(queue_.top().second);
    __builtin_prefetch(&turns_[number(queue_.top().second)]);
  }
  return random_ ? drawn_action(position) : oldest_action(position).value();
}

void AnyModelSchedule::step() {
  std::optional<Action> action = drawn_fault();
  if (!action) {
    action = take_turn(next_.value());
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
  next_ = next_process();
}

// A timeout has no turn, since each could take all the others' away.
std::optional<Position> AnyModelSchedule::next_process() {
  for (; !queue_.empty(); queue_.pop()) {
    if (const auto [turn, position] = queue_.top(); turns_[number(position)] == turn) {
      return position;
    }
  }
  const std::map<Position, std::uint64_t>& timers = model_.timers();
  auto timer = random_ && timers.size() > 1
                   ? timers.lower_bound(position_at(random_->below(turns_.size())))
                   : timers.begin();
  for (std::size_t tried = 0; tried < timers.size(); ++tried, ++timer) {
    timer = timer == timers.end() ? timers.begin() : timer;
    if (model_.allows({ActionKind::timeout, timer->first})) {
      return timer->first;
    }
  }
  return std::nullopt;
}

std::optional<Action> AnyModelSchedule::drawn_fault() {
  if (!random_ || execution().setup().faults.empty() ||
      random_->below(steps_for_each_fault_) != 0) {
    return std::nullopt;
  }
  const Position victim =
      random_->below(4) == 0 ? position_at(random_->below(turns_.size())) : next_.value();
  const std::vector<Action> faults = model_.actions_of(victim, true);
  return faults.empty() ? std::nullopt : std::optional(faults[random_->below(faults.size())]);
}

std::uint64_t AnyModelSchedule::next_turn(Position position) {
  if (model_.ring_readiness().is_quiet) {
    return no_turn;
  }
  if (!random_) {
    const std::optional<Action> oldest = oldest_action(position);
    return oldest ? age_of(*oldest) : no_turn;
  }
  const bool is_counted =
      execution().setup().capacity == unlimited && !execution().process(position).crashed;
  if (is_counted ? model_.action_count(position) == 0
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
