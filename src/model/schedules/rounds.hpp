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

namespace ringbound {

// The synchronous model. All initiators start in round 0. In each later round come first the
// messages of the round before that arrive on a port `left`, then those on a port `right`; on a
// graph they come by the numbers of their ports too. Every round ends with the ticks that are due.
// Rounds in which nothing happens are skipped.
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

  // The one action that is enabled. The run must be neither quiescent nor saturated.
  Action next_action() const;
  void step();
  // As AsynchronousExecution has them.
  bool allows(const Action& action) const {
    return !quiescent() && !saturated() && action == next_action();
  }
  void take(const Action& /*next*/) { step(); }
  const Envelope* delivered_by(const Action& /*next*/) const;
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
  ByPort arriving_;
  ByPort leaving_;
  std::set<std::pair<Round, Position>> alarms_;
};

// The schedule to hand to drive(): it also ends at an alarm that is too far off.
class ReachableRounds : public Rounds {
 public:
  using Rounds::Rounds;

  bool quiescent() const { return round_is_over() && (Rounds::quiescent() || saturated()); }
  // Why the run has ended, given what drive() returned.
  Stop ending(Stop driven) const {
    return saturated() && !execution().violation() ? Stop::round : driven;
  }
};

}  // namespace ringbound
