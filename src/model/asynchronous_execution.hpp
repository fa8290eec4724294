#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/action.hpp"
#include "model/execution.hpp"
#include "model/growth.hpp"
#include "model/key.hpp"
#include "model/message_log.hpp"

namespace ringbound {

// The plain asynchronous model, in which the caller picks every action. Replays and
// counterexamples are checked against it.
class AsynchronousExecution {
 public:
  AsynchronousExecution(const Setup& setup, Ring ring, Choices& choices, EventSink* sink = nullptr);

  bool allows(const Action& action) const;
  // The enabled actions of a process that spend a fault, or those that do not.
  std::vector<Action> actions_of(Position position, bool are_faults) const;
  // Whether all that the process can do, faults apart, is to receive what is within its reach.
  bool only_receives(Position position) const {
    const Process& process = execution_.process(position);
    return execution_.setup().capacity == unlimited && !process.must_start() && !process.crashed &&
           !(process.has_timer && ring_readiness().is_quiet);
  }
  // Quicker, for such a process or a setup that is plain. They are in the order of EnabledActions.
  std::size_t action_count(Position position) const { return enabled_.count(readiness(position)); }
  Action action_at(Position position, std::size_t index) const {
    return enabled_.at(index, position, readiness(position), in_flight_.busy_ports(position),
                       [&](Port port) { return in_flight_[channel_into(position, port)].size(); });
  }

  // Whether the execution has ended.
  bool quiescent() const { return ring_readiness().has_ended(); }
  RingReadiness ring_readiness() const {
    return {unstarted_ == 0 && execution_.counts().in_flight() == 0, !timers_.empty(),
            execution_.ring().size() - spent_[Fault::crash] - spent_[Fault::stop], spent_};
  }
  // Each with the event since which it has been set.
  const std::map<Position, std::uint64_t>& timers() const { return timers_; }

  // For these two the action must be enabled. The first also judges the invariant and deadlock.
  void take(const Action& action);
  const Envelope* delivered_by(const Action& action) const {
    return names_a_message(action.kind) ? &in_flight_[action.channel()][action.place] : nullptr;
  }

  // On a large ring a step at a random place waits for memory many times. These two make most of
  // those waits one each: for the process and its neighbours, and then for the messages.
  void prefetch_around(Position position) const;
  void prefetch_messages(Position position) const;

  // For an execution that is back in the configuration that it had at those counts.
  Violation livelock_since(const Counts& before) const;

  const MessageLog<Envelope>& in_flight() const { return in_flight_; }
  void index_messages_by_number() { in_flight_.index_by_number(); }
  // Its configuration.
  void write(Key& key) const;
  void measure(FieldSizes& sizes) const;

  Execution& execution() { return execution_; }
  const Execution& execution() const { return execution_; }

 private:
  Readiness readiness(Position position) const {
    return execution_.process(position).readiness(in_flight_.inbox(position));
  }
  std::map<Port, std::size_t> most_sent_by(const Action& action) const;
  bool fits(const Action& action) const;
  void take_unusual(const Action& action);
  void empty_channels_if_stopped(Position position);
  std::string starved_since(const Counts& before) const;
  InvariantWatch::Incoming incoming_at(Position position) const;
  bool can_go_on(Position near) const;
  void judge_deadlock(Position near);

  Execution execution_;
  EnabledActions enabled_;
  bool is_plain_;
  bool is_large_ring_;
  MessageLog<Envelope> in_flight_;
  std::size_t unstarted_;
  std::map<Position, std::uint64_t> timers_;
  std::optional<std::uint64_t> last_timeout_;
  FaultCounts spent_;
};

}  // namespace ringbound
