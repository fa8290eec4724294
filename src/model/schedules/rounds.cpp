#include "model/schedules/rounds.hpp"

#include <algorithm>
#include <vector>

namespace ringbound {

Rounds::Rounds(const Setup& setup, Ring ring, Choices& choices, EventSink* sink)
    : execution_(setup, std::move(ring), choices, sink),
      started_(execution_.ring().next_initiator(0)) {
  if (!setup.faults.empty() || setup.capacity != unlimited) {
    throw Error(ErrorKind::usage,
                "--faults and --capacity are for the asynchronous model, not for rounds");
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

const Envelope* Rounds::delivered_by(const Action& /*next*/) const {
  return next_to_arrive().empty() ? nullptr : &next_to_arrive()[0];
}

Action Rounds::next_action() const {
  const ActionKind kind = next_kind(next_to_arrive());
  if (kind == ActionKind::deliver) {
    return Action::deliver(next_to_arrive()[0].channel);
  }
  return {kind, kind == ActionKind::start ? position_at(started_) : alarms_.begin()->second};
}

void Rounds::step() {
  if (round_is_over()) {
    round_ = following_round();
    execution_.set_round(round_);
    std::swap(arriving_, leaving_);
  }
  const auto post = [this](Channel channel) -> Envelope& {
    return leaving_[port_of(channel) == Port::left ? 0 : 1].push_in_place();
  };
  Position position{};
  Fifo<Envelope>& arriving = arriving_[next_queue(arriving_)];
  const ActionKind kind = next_kind(arriving);
  if (kind == ActionKind::deliver) {
    execution_.prefetch_for(arriving);
    const Envelope& envelope = arriving.pop_in_place();
    position = receiver_of(envelope.channel);
    last_eventful_round_ = round_;
    execution_.deliver(envelope, post);
  } else if (kind == ActionKind::start) {
    position = position_at(started_);
    started_ = execution_.ring().next_initiator(started_ + 1);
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
  if (execution_.setup().rules.checks(ViolationKind::invariant)) [[unlikely]] {
    execution_.judge_invariant(envelopes());
  }
  if (execution_.ring().is_graph() && round_is_over()) [[unlikely]] {
    sort_by_port();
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
  if (with_round || execution_.observed().has(Feature::round)) {
    key.add_number(round_);
  }
}

}  // namespace ringbound
