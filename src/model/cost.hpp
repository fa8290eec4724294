// What an execution costs. docs/costs.md defines each cost.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "model/action_kind.hpp"
#include "model/ring.hpp"
#include "support/limits.hpp"

namespace ringbound {

// The cost that a command is asked for.
class Cost {
 public:
  // All but time are sums over the steps.
  enum class Kind : std::uint8_t { messages, time, bits, counted };

  // Any name but these three is one that the algorithm gives to node.count.
  static constexpr std::array<std::string_view, 3> built_in_names{"messages", "time", "bits"};

  Cost() = default;
  explicit Cost(std::string name);

  Kind kind() const { return kind_; }
  const std::string& name() const { return name_; }
  bool is_messages() const { return kind_ == Kind::messages; }
  bool is_time() const { return kind_ == Kind::time; }

  // Shared by all copies, so that a misspelt name can be reported in the end.
  bool is_known() const { return kind_ != Kind::counted || *was_counted_; }
  void note_counted(std::string_view name) const;

 private:
  Kind kind_ = Kind::messages;
  std::string name_{built_in_names[0]};
  std::shared_ptr<std::atomic<bool>> was_counted_ = std::make_shared<std::atomic<bool>>(false);
};

// The totals of node.count, by name.
using OwnCosts = std::map<std::string, std::uint64_t, std::less<>>;

// What an execution, or one step, has cost.
struct Costs {
  std::uint64_t messages = 0;
  std::uint64_t time = 0;
  std::uint64_t bits = 0;
  OwnCosts own = {};

  std::uint64_t operator[](const Cost& cost) const;
};

// The latest time at which each event of an asynchronous execution can happen, if no message takes
// longer than 1. That is 1 more than the time at which the oldest message in flight was sent. So
// all that is in flight is marked as old, and when nothing old is left, the clock ticks and marks
// again. At first the starts that are due are what is old.
class Clock {
 public:
  // Whether it ticks before the next event.
  static constexpr bool ticks(bool is_anything_old, bool is_anything_in_flight) {
    return !is_anything_old && is_anything_in_flight;
  }
  // A process that a message can wake need not start at time 0.
  static constexpr bool starts_are_due(bool can_be_woken) { return !can_be_woken; }

  Clock(std::uint64_t initiators, bool can_be_woken)
      : starts_due_(starts_are_due(can_be_woken) ? initiators : 0), old_(starts_due_) {}

  // In rounds a message takes exactly 1, so the time is the round and the clock never ticks.
  void set_round(Round round) {
    now_ = round;
    old_ = unlimited;
  }

  // `sent` and `in_flight` count the messages before the event. A message that passes a crashed
  // process takes a hop like any other, and a duplicate is as old as its original.
  [[gnu::always_inline]] void note(ActionKind kind, bool could_start, MessageNumber message,
                                   std::uint64_t sent, std::uint64_t in_flight) {
    advance(sent, in_flight);
    if (could_start && (kind == ActionKind::start || ends_a_process(kind)) && starts_due_ > 0) {
      --starts_due_;
      --old_;
    }
    old_ -= removes_a_message(kind) && number(message) < first_new_ ? 1 : 0;
    last_delivery_ = gives_a_message(kind) ? now_ : last_delivery_;
  }

  // For a message to a process that has stopped.
  void note_vanished(MessageNumber message) { old_ -= number(message) < first_new_ ? 1 : 0; }

  // The same as note() for many deliveries of old messages: the first says how many there can be.
  std::uint64_t old_after_tick(std::uint64_t sent, std::uint64_t in_flight) {
    advance(sent, in_flight);
    return old_;
  }
  void note_old_deliveries(std::uint64_t count) {
    old_ -= count;
    last_delivery_ = now_;
  }

  std::uint64_t last_delivery() const { return last_delivery_; }

 private:
  void advance(std::uint64_t sent, std::uint64_t in_flight) {
    if (ticks(old_ > 0, in_flight > 0)) {
      ++now_;
      old_ = in_flight;
      first_new_ = sent;
    }
  }

  std::uint64_t starts_due_;
  std::uint64_t old_;
  std::uint64_t first_new_ = 0;  // The messages with lower numbers are old.
  std::uint64_t now_ = 0;
  std::uint64_t last_delivery_ = 0;
};

// What some executions cost, from the cheapest to the costliest. As it is made, it has none.
struct CostRange {
  std::uint64_t least = unlimited;
  std::uint64_t most = 0;  // `unlimited` where there is no bound on it.

  bool empty() const { return least == unlimited; }
  void add(std::uint64_t cost) { add({cost, cost}); }
  void add(CostRange other) {
    least = std::min(least, other.least);
    most = std::max(most, other.most);
  }
};

}  // namespace ringbound
