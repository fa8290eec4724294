#pragma once

#include <array>
#include <optional>
#include <set>
#include <utility>

#include "model/execution.hpp"
#include "model/growth.hpp"
#include "model/key.hpp"
#include "support/fifo.hpp"
#include "support/limits.hpp"
#include "support/random.hpp"

namespace ringbound {

// The synchronous model. All initiators start in round 0. In each later round come first the
// messages of the round before that arrive on a port `left`, then those on a port `right`; on a
// graph they come by the numbers of their ports too. Every round ends with the ticks that are due.
// Rounds in which nothing happens are skipped.
//
// Faults happen between rounds, or before the first: a message in flight is lost, or a process
// stops. What a process has sent just before it stops may be lost too, and that is no further
// fault.
class Rounds {
 public:
  Rounds(const Setup& setup, Ring ring, Choices& choices, EventSink* sink = nullptr);

  bool quiescent() const { return round_is_over() && !in_flight() && alarms_.empty(); }
  // Whether all that is left is an alarm too far off to represent.
  bool saturated() const { return next_round() >= saturated_round && !quiescent(); }
  bool round_is_over() const {
    return arriving_[1].empty() && arriving_[0].empty() && started_ == execution_.ring().size() &&
           (alarms_.empty() || alarms_.begin()->first > round_);
  }

  // The one action that is no fault. The run must be neither quiescent nor saturated.
  Action next_action() const;
  void step();

  bool is_between_rounds() const { return round_is_over() || !has_begun_; }
  // Those that are enabled.
  std::vector<Action> faults() const;
  std::vector<Action> losses() const;
  // The loss of that message, enabled or not, if it has been sent for the next round.
  std::optional<Action> loss_of(MessageNumber message) const;
  // The messages that have been sent into the channel for the next round.
  std::size_t waiting_in(Channel channel) const;

  bool is_from_stopped(Channel channel) const;

  // As AsynchronousExecution has them.
  bool allows(const Action& action) const;
  void take(const Action& action) { fault_spent_by(action.kind) ? take_fault(action) : step(); }
  const Envelope* delivered_by(const Action& action) const;
  // Steps to the end of the current round or, if that is over, of the next.
  void play_round();

  Round round() const { return round_; }
  // The round of the step that comes next.
  Round next_round() const { return round_is_over() ? following_round() : round_; }
  // The last round with a delivery or a decision.
  Round last_eventful_round() const { return last_eventful_round_; }
  // The round goes in only once the algorithm has been seen to read it, or if `with_round`.
  void write(Key& key, bool with_round = false) const;
  void measure(FieldSizes& sizes) const;

  Execution& execution() { return execution_; }
  const Execution& execution() const { return execution_; }

 private:
  // The second queue has all ports but the first. On a graph it is sorted when a round is over.
  using ByPort = std::array<Fifo<Envelope>, 2>;

  bool in_flight() const { return !leaving_[0].empty() || !leaving_[1].empty(); }
  Round following_round() const;
  void sort_by_port();
  static std::size_t queue_of(Channel channel) { return port_of(channel) == Port::left ? 0 : 1; }
  void skip_to_initiator(std::size_t from);
  bool allows_fault(const Action& action) const;
  void take_fault(const Action& action);
  void stop(Position position);
  void drop_messages_to_stopped(std::size_t among_newest);
  void judge_invariant(Position acted);
  void judge_deadline();
  void judge_configuration(Position acted);
  static std::size_t next_queue(const ByPort& queues) { return queues[0].empty() ? 1 : 0; }
  // Which comes next in a round in which these messages are still to arrive.
  ActionKind next_kind(const Fifo<Envelope>& arriving) const {
    if (!arriving.empty()) {
      return ActionKind::deliver;
    }
    return started_ < execution_.ring().size() ? ActionKind::start : ActionKind::tick;
  }
  const Fifo<Envelope>& next_to_arrive() const;
  std::vector<const Envelope*> envelopes() const;

  Execution execution_;
  Round round_ = 0;
  Round last_eventful_round_ = 0;
  std::size_t started_;  // The position of the next initiator, or the size.
  bool has_begun_ = false;
  FaultCounts spent_;
  ByPort arriving_;
  ByPort leaving_;
  std::set<std::pair<Round, Position>> alarms_;
};

// The schedule to hand to drive(): it also ends at an alarm that is too far off.
class ReachableRounds : public Rounds {
 public:
  using Rounds::Rounds;

  // From here on it causes faults, if the setup has any.
  void draw_faults(std::uint64_t seed);
  void step() { random_&& is_between_rounds() ? step_or_fault() : Rounds::step(); }

  bool quiescent() const { return round_is_over() && (Rounds::quiescent() || saturated()); }
  // Why the run has ended, given what drive() returned.
  Stop ending(Stop driven) const {
    return saturated() && !execution().violation() ? Stop::round : driven;
  }

 private:
  void step_or_fault();

  std::optional<Random> random_;
  std::uint64_t rounds_for_each_fault_ = 1;
};

}  // namespace ringbound
