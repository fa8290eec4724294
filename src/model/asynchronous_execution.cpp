#include "model/asynchronous_execution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "model/every_coin.hpp"

namespace ringbound {

AsynchronousExecution::AsynchronousExecution(const Setup& setup, Ring ring, Choices& choices,
                                             EventSink* sink)
    : execution_(setup, std::move(ring), choices, sink),
      enabled_(setup, execution_.ring().channels),
      is_plain_(setup.is_plain()),
      is_large_ring_(!execution_.ring().is_graph() && execution_.ring().size() > 2048),
      in_flight_(execution_.ring()),
      unstarted_(execution_.ring().initiator_count()) {
  if (!is_plain_) {
    execution_.allow_timers();
  }
  judge_deadlock(Position{});
}

bool AsynchronousExecution::allows(const Action& action) const {
  const std::size_t waiting =
      names_a_message(action.kind) ? in_flight_[action.channel()].size() : 0;
  return action.place < enabled_.offered(action.kind, readiness(action.process), waiting) &&
         enabled_.allows(action.kind, ring_readiness()) && fits(action);
}

std::vector<Action> AsynchronousExecution::actions_of(Position position, bool are_faults) const {
  std::vector<Action> actions;
  const Readiness process = readiness(position);
  const auto add = [&](ActionKind kind, Port port, std::size_t waiting) {
    for (std::size_t place = 0; place < enabled_.offered(kind, process, waiting); ++place) {
      if (const Action action{kind, position, port, place}; allows(action)) {
        actions.push_back(action);
      }
    }
  };
  for (const ActionKind kind : enumerators<ActionKind>()) {
    if (fault_spent_by(kind).has_value() != are_faults) {
      continue;
    }
    if (!names_a_message(kind)) {
      add(kind, Port::left, 0);
      continue;
    }
    for (const Port port : in_flight_.busy_ports(position)) {
      add(kind, port, in_flight_[channel_into(position, port)].size());
    }
  }
  return actions;
}

// The step is tried on a copy, with every fall of its coins.
std::map<Port, std::size_t> AsynchronousExecution::most_sent_by(const Action& action) const {
  std::map<Port, std::size_t> most;
  if (!runs_a_handler(action.kind)) {
    if (action.kind == ActionKind::pass) {
      most[opposite(action.port)] = 1;
    }
    return most;
  }
  const Envelope* delivered = delivered_by(action);
  EveryCoin coins;
  do {
    Stepper stepper(execution_.setup(), execution_.ring(), coins);
    stepper.allow_timers();
    Process copy = execution_.process(action.process);
    try {
      stepper.step(copy, action.process,
                   {handler_of(action.kind), action.port,
                    delivered != nullptr ? &delivered->body : nullptr});
    } catch (const Error& error) {
      if (error.kind == ErrorKind::usage) {
        throw;
      }
      continue;  // It fails again when it is taken.
    }
    std::map<Port, std::size_t> sent;
    for (const Send& send : stepper.sends()) {
      most[send.port] = std::max(most[send.port], ++sent[send.port]);
    }
  } while (coins.advance());
  return most;
}

bool AsynchronousExecution::fits(const Action& action) const {
  if (execution_.setup().capacity == unlimited) {
    return true;
  }
  return std::ranges::all_of(most_sent_by(action), [&](const auto& sent) {
    const Channel channel = execution_.wiring().channel_from(action.process, sent.first);
    return execution_.process(receiver_of(channel)).has_stopped ||
           enabled_.fits(action, channel, in_flight_[channel].size(), sent.second);
  });
}

// The wiring is not there yet, so the neighbours are guessed to be the next in memory.
void AsynchronousExecution::prefetch_around(Position position) const {
  const std::size_t index = number(position);
  if (!is_large_ring_ || index == 0 || index + 2 >= execution_.ring().size()) {
    return;
  }
  execution_.wiring().prefetch(channel_into(position, Port::left));
  for (const Process& process : execution_.processes().subspan(index - 1, 3)) {
    __builtin_prefetch(&process);
    __builtin_prefetch(&process.started);
  }
  // With the first of the process after those, where the last of theirs ends.
  const std::size_t first = index_in_ring(channel_into(position_at(index - 1), Port::left));
  for (const Fifo<Envelope>& channel : std::span(in_flight_.channels()).subspan(first, 7)) {
    __builtin_prefetch(&channel);
  }
}

void AsynchronousExecution::prefetch_messages(Position position) const {
  if (!is_large_ring_) {
    return;
  }
  for (const Port port : {Port::left, Port::right}) {
    in_flight_[channel_into(position, port)].prefetch_oldest();
    in_flight_[execution_.wiring().channel_from(position, port)].prefetch_next_free();
  }
}

void AsynchronousExecution::take(const Action& action) {
  const auto post = [this](Channel channel) -> Envelope& { return in_flight_.add(channel); };
  const bool could_start = EnabledActions::can_start(readiness(action.process));
  if (action.kind == ActionKind::deliver) {
    execution_.deliver(in_flight_.take(action), post);
  } else if (action.kind == ActionKind::start) {
    execution_.start(action.process, post);
  } else {
    take_unusual(action);
  }
  unstarted_ -= could_start && action.kind != ActionKind::lose ? 1 : 0;
  if (!is_plain_) {
    const std::uint64_t event = execution_.counts().events - 1;
    const bool has_timer = execution_.process(action.process).has_timer;
    last_timeout_ = action.kind == ActionKind::timeout ? event : last_timeout_;
    if (!has_timer || action.kind == ActionKind::timeout) {
      timers_.erase(action.process);
    }
    if (has_timer) {
      timers_.try_emplace(action.process, event);
    }
    if (spent_[Fault::stop] > 0) {
      empty_channels_if_stopped(action.process);
      execution_.visit_reached(action.process,
                               [&](Position one) { empty_channels_if_stopped(one); });
    }
    if (execution_.setup().rules.checks(ViolationKind::invariant)) {
      execution_.judge_invariant(action.process, [this](Position one) { return incoming_at(one); });
    }
    judge_deadlock(action.process);
  }
}

void AsynchronousExecution::take_unusual(const Action& action) {
  std::optional<Envelope> message;
  if (names_a_message(action.kind)) {
    message = removes_a_message(action.kind) ? in_flight_.take(action) : *delivered_by(action);
  }
  if (const std::optional<Fault> fault = fault_spent_by(action.kind)) {
    ++spent_[*fault];
  }
  execution_.take_unusual(action.kind, action.process, message ? &*message : nullptr,
                          [this](Channel channel) -> Envelope& { return in_flight_.add(channel); });
}

void AsynchronousExecution::empty_channels_if_stopped(Position position) {
  while (execution_.process(position).has_stopped && in_flight_.inbox(position).messages > 0) {
    const Channel channel = channel_into(position, in_flight_.busy_ports(position).front());
    execution_.note_vanished(in_flight_.take(Action::deliver(channel)).number);
  }
}

InvariantWatch::Incoming AsynchronousExecution::incoming_at(Position position) const {
  InvariantWatch::Incoming incoming(execution_.ring().degree(position));
  for (const Port port : in_flight_.busy_ports(position)) {
    const Fifo<Envelope>& channel = in_flight_[channel_into(position, port)];
    for (std::size_t place = 0; place < channel.size(); ++place) {
      incoming[number(port)].push_back(&channel[place].body);
    }
  }
  return incoming;
}

// On a ring, what can go on is nearly always next to the last step.
bool AsynchronousExecution::can_go_on(Position near) const {
  const Ring& ring = execution_.ring();
  std::array<Position, 2> sides{ring.neighbour(near, Port::left), near};
  for (std::size_t tried = 0; tried < ring.size(); ++tried) {
    const Port side = tried % 2 == 0 ? Port::right : Port::left;
    Position& next = sides[number(side)];
    if (!actions_of(std::exchange(next, ring.neighbour(next, side)), false).empty()) {
      return true;
    }
  }
  return false;
}

void AsynchronousExecution::judge_deadlock(Position near) {
  if (!ring_readiness().breaks_deadlock_rule(execution_.setup().rules,
                                             [&] { return can_go_on(near); })) {
    return;
  }
  Violation deadlock{ViolationKind::deadlock};
  for (std::size_t index = 0; index < execution_.ring().size(); ++index) {
    const Readiness process = readiness(position_at(index));
    if (enabled_.count(process) > 0 || (process.has_timer && ring_readiness().is_quiet) ||
        (process.crashed && process.inbox.messages > 0)) {
      deadlock.processes.push_back(position_at(index));
    }
  }
  deadlock.message = fmt::format(
      "no step is possible, since each would put more than {} in a channel, and {} waits "
      "for ever",
      execution_.setup().capacity == 1 ? "one message"
                                       : fmt::format("{} messages", execution_.setup().capacity),
      execution_.name_process(deadlock.processes.at(0)));
  deadlock.event = std::max<std::uint64_t>(execution_.counts().events, 1) - 1;
  execution_.report(std::move(deadlock));
}

Violation AsynchronousExecution::livelock_since(const Counts& before) const {
  Violation violation = livelock(before.events, execution_.counts().events);
  if (const std::string starved = starved_since(before); !starved.empty()) {
    violation.message += "; the loop starves " + starved;
  }
  return violation;
}

// A channel is as long as it was. So if it is FIFO, it has delivered just if it has a new message.
std::string AsynchronousExecution::starved_since(const Counts& before) const {
  for (std::size_t index = 0; index < execution_.ring().size(); ++index) {
    if (EnabledActions::can_start(readiness(position_at(index)))) {
      return execution_.name_process(position_at(index)) + ", which never starts";
    }
  }
  const bool is_fifo = execution_.ring().channels == Channels::fifo;
  for (const Fifo<Envelope>& channel : in_flight_.channels()) {
    for (std::size_t place = 0; place < channel.size(); ++place) {
      if (channel[is_fifo ? channel.size() - 1 : place].number < before.next_message()) {
        return fmt::format("message {}, which never reaches {}", number(channel[place].number),
                           execution_.name_process(receiver_of(channel[place].channel)));
      }
    }
  }
  for (const auto& [position, since] : timers_) {
    if (since < before.events && last_timeout_ >= before.events) {
      return execution_.name_process(position) + ", whose timer never fires though others do";
    }
  }
  return "";
}

void AsynchronousExecution::write(Key& key) const {
  for (const Process& process : execution_.processes()) {
    key.add_process(process);
  }
  Key body(*execution_.setup().algorithm);
  std::vector<std::string> bodies;
  for (const Fifo<Envelope>& channel : in_flight_.channels()) {
    bodies.clear();
    for (std::size_t place = 0; place < channel.size(); ++place) {
      body.clear();
      body.add_message(channel[place].body);
      bodies.push_back(body.bytes());
    }
    if (execution_.ring().channels == Channels::unordered) {
      std::sort(bodies.begin(), bodies.end());
    }
    key.add_number(bodies.size());
    for (const std::string& bytes : bodies) {
      key.text(bytes);
    }
  }
  if (!is_plain_) {
    for (const std::uint16_t count : spent_.by_kind) {
      key.add_number(count);
    }
  }
}

void AsynchronousExecution::measure(FieldSizes& sizes) const {
  sizes.add_processes(execution_);
  for (const Fifo<Envelope>& channel : in_flight_.channels()) {
    sizes.add_messages(channel);
  }
}

}  // namespace ringbound
