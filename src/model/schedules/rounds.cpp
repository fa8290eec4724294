#include "model/schedules/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

namespace ringbound {

Rounds::Rounds(const Setup& setup, Ring ring, Choices& choices, EventSink* sink)
    : execution_(setup, std::move(ring), choices, sink),
      started_(execution_.ring().next_initiator(0)) {
  refuse_if(setup.capacity != unlimited,
            "--capacity is for the asynchronous model, not for rounds");
  for (const Fault fault : {Fault::duplicate, Fault::crash, Fault::early}) {
    if (setup.faults.of_each_kind[fault] > 0) {
      throw Error(
          ErrorKind::usage,
          fmt::format(
              "--faults {} is for the asynchronous model; in rounds the faults are lose and stop",
              name_of(fault)));
    }
  }
  if (setup.can_be_woken() && execution_.ring().passive.empty()) {
    throw Error(ErrorKind::usage,
                setup.name +
                    " defines `wake`, which would never run, since in rounds every "
                    "process starts in round 0; give --initiators, or remove it");
  }
  execution_.set_round(0);
}

Round Rounds::following_round() const {
  return in_flight() || alarms_.empty() ? round_ + 1 : alarms_.begin()->first;
}

const Fifo<Envelope>& Rounds::next_to_arrive() const {
  const ByPort& queues = round_is_over() ? leaving_ : arriving_;
  return queues[next_queue(queues)];
}

const Envelope* Rounds::delivered_by(const Action& action) const {
  if (!fault_spent_by(action.kind)) {
    return next_to_arrive().empty() ? nullptr : &next_to_arrive()[0];
  }
  const Fifo<Envelope>& queue = leaving_[queue_of(action.channel())];
  for (std::size_t index = 0, place = 0; names_a_message(action.kind) && index < queue.size();
       ++index) {
    if (queue[index].channel == action.channel() && place++ == action.place) {
      return &queue[index];
    }
  }
  return nullptr;
}

Action Rounds::next_action() const {
  const ActionKind kind = next_kind(next_to_arrive());
  if (kind == ActionKind::deliver) {
    return Action::deliver(next_to_arrive()[0].channel);
  }
  return {kind, kind == ActionKind::start ? position_at(started_) : alarms_.begin()->second};
}

[[gnu::always_inline]] inline void Rounds::judge_configuration(Position acted) {
  const Specification& rules = execution_.setup().rules;
  if (rules.checks(ViolationKind::invariant)) [[unlikely]] {
    judge_invariant(acted);
  }
  if (rules.deadline) [[unlikely]] {
    judge_deadline();
  }
}

void Rounds::step() {
  if (round_is_over()) {
    round_ = following_round();
    execution_.set_round(round_);
    std::swap(arriving_, leaving_);
    for (Fifo<Envelope>& queue : leaving_) {
      queue.shrink_for(std::max(arriving_[0].size(), arriving_[1].size()));
    }
  }
  // Both queues are chosen by branches, which the empty asm keeps. With an index, each write to a
  // queue waits for the wiring to come from memory, and a step takes a sixth longer.
  const auto post = [this](Channel channel) -> Envelope& {
    if (queue_of(channel) == 0) [[likely]] {
      return leaving_[0].push_in_place();
    }
    asm("");
    return leaving_[1].push_in_place();
  };
  const auto next_arriving = [this]() -> Fifo<Envelope>& {
    if (next_queue(arriving_) == 0) {
      return arriving_[0];
    }
    asm("");
    return arriving_[1];
  };
  Position position{};
  Fifo<Envelope>& arriving = next_arriving();
  const ActionKind kind = next_kind(arriving);
  if (kind == ActionKind::deliver) {
    execution_.prefetch_for(arriving);
    const Envelope& envelope = arriving.pop_in_place();
    position = receiver_of(envelope.channel);
    last_eventful_round_ = round_;
    execution_.deliver(envelope, post);
  } else if (kind == ActionKind::start) {
    position = position_at(started_);
    has_begun_ = true;
    skip_to_initiator(started_ + 1);
    execution_.start(position, post);
  } else {
    position = alarms_.extract(alarms_.begin()).value().second;
    execution_.tick(position, post);
  }
  for (const Round due : execution_.last_effects().alarms) {
    alarms_.emplace(due, position);
  }
  if (execution_.last_effects().has_any_decision()) {
    last_eventful_round_ = round_;
  }
  if (spent_[Fault::stop] > 0) [[unlikely]] {
    drop_messages_to_stopped(execution_.last_sends().size());
  }
  judge_configuration(position);
  if (execution_.ring().is_graph() && round_is_over()) [[unlikely]] {
    sort_by_port();
  }
}

void Rounds::judge_invariant(Position acted) {
  const auto receiver = [](const Envelope* envelope) { return receiver_of(envelope->channel); };
  std::optional<std::vector<const Envelope*>> sorted;
  execution_.judge_invariant(acted, [&](Position position) {
    if (!sorted) {
      std::ranges::stable_sort(sorted.emplace(envelopes()), {}, receiver);
    }
    InvariantWatch::Incoming incoming(execution_.ring().degree(position));
    const auto first = std::ranges::lower_bound(*sorted, position, {}, receiver);
    const auto last = std::ranges::upper_bound(*sorted, position, {}, receiver);
    for (const Envelope* envelope : std::span(first, last)) {
      incoming[number(port_of(envelope->channel))].push_back(&envelope->body);
    }
    return incoming;
  });
}

void Rounds::judge_deadline() {
  const Round deadline = execution_.setup().rules.deadline.value();
  if (round_is_over() && !quiescent() && following_round() > deadline) {
    execution_.judge_all_decided(fmt::format("the deadline, round {}, passes", deadline));
  }
}

void Rounds::skip_to_initiator(std::size_t from) {
  const Network& network = execution_.ring();
  started_ = network.next_initiator(from);
  while (started_ < network.size() && execution_.process(position_at(started_)).has_stopped) {
    started_ = network.next_initiator(started_ + 1);
  }
}

bool Rounds::allows(const Action& action) const {
  if (fault_spent_by(action.kind)) {
    return allows_fault(action) &&
           (!names_a_message(action.kind) || delivered_by(action) != nullptr);
  }
  return !quiescent() && !saturated() && action == next_action();
}

bool Rounds::is_from_stopped(Channel channel) const {
  return execution_.process(receiver_of(execution_.wiring().far_end(channel))).has_stopped;
}

bool Rounds::allows_fault(const Action& action) const {
  const FaultBudget& budget = execution_.setup().faults;
  if (!is_between_rounds() || quiescent()) {
    return false;
  }
  if (action.kind == ActionKind::lose) {
    return budget.allows(Fault::lose, spent_) || is_from_stopped(action.channel());
  }
  return action.kind == ActionKind::stop && budget.allows(Fault::stop, spent_) &&
         !execution_.process(action.process).has_stopped &&
         spent_[Fault::stop] + 1U < execution_.ring().size();
}

std::vector<Action> Rounds::faults() const {
  std::vector<Action> actions;
  if (execution_.setup().faults.empty() || !is_between_rounds()) {
    return actions;
  }
  for (std::size_t index = 0; index < execution_.ring().size(); ++index) {
    if (const Action action{ActionKind::stop, position_at(index)}; allows_fault(action)) {
      actions.push_back(action);
    }
  }
  std::ranges::copy(losses(), std::back_inserter(actions));
  return actions;
}

std::vector<Action> Rounds::losses() const {
  std::vector<Action> actions;
  std::map<Channel, std::size_t> places;
  for (const Envelope* envelope : envelopes()) {
    if (Action loss = Action::deliver(envelope->channel).as(ActionKind::lose); allows_fault(loss)) {
      loss.place = places[envelope->channel]++;
      actions.push_back(loss);
    }
  }
  return actions;
}

std::size_t Rounds::waiting_in(Channel channel) const {
  const Fifo<Envelope>& queue = leaving_[queue_of(channel)];
  std::size_t count = 0;
  for (std::size_t index = 0; index < queue.size(); ++index) {
    count += queue[index].channel == channel ? 1 : 0;
  }
  return count;
}

std::optional<Action> Rounds::loss_of(MessageNumber message) const {
  const std::vector<const Envelope*> all = envelopes();
  const auto found = std::ranges::find(all, message, &Envelope::number);
  if (found == all.end()) {
    return std::nullopt;
  }
  const Channel channel = (*found)->channel;
  return Action::deliver(channel, static_cast<std::size_t>(std::ranges::count(
                                      all.begin(), found, channel, &Envelope::channel)))
      .as(ActionKind::lose);
}

void Rounds::take_fault(const Action& action) {
  if (action.kind == ActionKind::stop) {
    stop(action.process);
  } else {
    const Envelope lost = *delivered_by(action);
    spent_[Fault::lose] += is_from_stopped(lost.channel) ? 0 : 1;
    leaving_[queue_of(lost.channel)].erase_if(
        [&](const Envelope& one) { return one.number == lost.number; });
    execution_.take_unusual(action.kind, action.process, &lost, nullptr);
  }
  judge_configuration(action.process);
}

void Rounds::stop(Position position) {
  ++spent_[Fault::stop];
  execution_.take_unusual(ActionKind::stop, position, nullptr, nullptr);
  std::erase_if(alarms_, [&](const auto& alarm) { return alarm.second == position; });
  skip_to_initiator(started_);
  drop_messages_to_stopped(SIZE_MAX);
}

void Rounds::drop_messages_to_stopped(std::size_t among_newest) {
  for (Fifo<Envelope>& queue : leaving_) {
    queue.erase_if(
        [&](const Envelope& envelope) {
          const bool vanishes = execution_.process(receiver_of(envelope.channel)).has_stopped;
          if (vanishes) {
            execution_.note_vanished(envelope.number);
          }
          return vanishes;
        },
        among_newest);
  }
}

void Rounds::sort_by_port() {
  std::vector<Envelope> sorted;
  sorted.reserve(leaving_[1].size());
  while (!leaving_[1].empty()) {
    sorted.push_back(leaving_[1].pop());
  }
  std::ranges::stable_sort(sorted, {}, [](const Envelope& one) { return port_of(one.channel); });
  for (Envelope& envelope : sorted) {
    leaving_[1].push(std::move(envelope));
  }
}

std::vector<const Envelope*> Rounds::envelopes() const {
  std::vector<const Envelope*> all;
  for (const ByPort* queues : {&arriving_, &leaving_}) {
    for (const Fifo<Envelope>& queue : *queues) {
      for (std::size_t place = 0; place < queue.size(); ++place) {
        all.push_back(&queue[place]);
      }
    }
  }
  return all;
}

void Rounds::play_round() {
  do {
    step();
  } while (!round_is_over());
}

void Rounds::measure(FieldSizes& sizes) const {
  sizes.add_processes(execution_);
  for (const Envelope* envelope : envelopes()) {
    sizes.add_message(envelope->body);
  }
  // One that reads an id's value may well count the rounds up to it.
  if (execution_.observed().has(Feature::round) && !execution_.observed().has(Feature::value)) {
    sizes.add_round(round_);
  }
}

void Rounds::write(Key& key, bool with_round) const {
  key.add_number(started_);
  for (const Process& process : execution_.processes()) {
    key.add_process(process);
  }
  for (const ByPort* queues : {&arriving_, &leaving_}) {
    std::vector<const Envelope*> envelopes;
    for (const Fifo<Envelope>& queue : *queues) {
      for (std::size_t place = 0; place < queue.size(); ++place) {
        envelopes.push_back(&queue[place]);
      }
    }
    // Only an invariant can tell in which order the processes of a round get their messages.
    if (!execution_.setup().rules.checks(ViolationKind::invariant)) {
      std::ranges::stable_sort(envelopes, {}, &Envelope::channel);
    }
    key.add_number(envelopes.size());
    for (const Envelope* envelope : envelopes) {
      key.add_number(envelope->channel.key());
      key.add_message(envelope->body);
    }
  }
  for (const auto& [due, position] : alarms_) {
    key.add_number(due);
    key.add_number(number(position));
  }
  if (!execution_.setup().faults.empty()) {
    key.add_number(spent_[Fault::lose]);
  }
  if (with_round || execution_.observed().has(Feature::round)) {
    key.add_number(round_);
  }
}

void ReachableRounds::draw_faults(std::uint64_t seed) {
  if (!execution().setup().faults.empty()) {
    random_ = Random(seed).fork(unlimited);
    rounds_for_each_fault_ = 2 + random_->below(execution().ring().size() + 1);
  }
}

// Of the last messages of a process that has stopped, every number is as likely to be lost.
void ReachableRounds::step_or_fault() {
  std::vector<Action> enabled;
  if (random_->below(rounds_for_each_fault_) == 0) {
    enabled = faults();
  } else if (execution().counts().faults > 0) {
    enabled = losses();
    std::erase_if(enabled, [&](const Action& fault) {
      return fault.kind != ActionKind::lose || !is_from_stopped(fault.channel());
    });
    enabled.resize(random_->below(enabled.size() + 1) == 0 ? 0 : enabled.size());
  }
  enabled.empty() ? Rounds::step() : take(enabled[random_->below(enabled.size())]);
}

}  // namespace ringbound
