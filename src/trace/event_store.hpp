#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/event.hpp"
#include "support/limits.hpp"

namespace ringbound {

struct TraceSend {
  MessageNumber message{};
  Port port = Port::right;
  bool has_numbered_port = false;  // Not kept in an EventStore.
  std::string body;                // JSON, with sorted keys.
};

// At most one of the three is set.
struct Decision {
  bool elects = false;
  std::optional<RawId> follows = {};
  bool loses = false;

  static Decision made_in(const Event& event) {
    if (!event.effects.decided) {
      return {.loses = event.effects.lost};
    }
    return event.after.is_leader() ? Decision{true} : Decision{false, event.after.decision};
  }

  bool is_made() const { return elects || follows || loses; }
  bool operator==(const Decision&) const = default;
};

// The part of an event that has a fixed size.
struct TraceStep {
  std::uint64_t index = 0;
  ActionKind kind = ActionKind::start;
  Position process{};
  std::optional<Round> round;
  MessageNumber message{};  // If it has one.
  bool woken = false;
  bool timer = false;  // Whether the process's timer is set after the step.
  bool output_is_final = false;
  Decision decision;

  bool delivers() const { return gives_a_message(kind); }
  // What happens to a message on its way is no step of the process that the event names.
  bool is_on_the_way() const { return has_message() && !delivers(); }
  bool has_message() const { return names_a_message(kind); }
  bool runs_handler() const { return runs_a_handler(kind); }
};

struct TraceEvent : TraceStep {
  std::vector<std::uint64_t> coins;
  std::vector<Round> alarms;
  std::vector<TraceSend> sends;
  // Both are JSON, with sorted keys. The state is empty if no handler runs.
  std::string state;
  std::optional<std::string> output;
};

// The events of a trace, packed into a temporary file. They may come before the ring that gives
// them meaning, and from a pipe, and there may be more of them than memory holds.
class EventStore {
 public:
  // Returns whether to go on. The event lasts only for the call.
  using Visitor = std::function<bool(const TraceEvent&)>;

  EventStore();

  void add(const TraceEvent& event);
  std::uint64_t size() const { return size_; }
  // From the first event on, after the last has been added. Polls the limits.
  void visit(Limits& limits, const Visitor& visitor) const;

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::uint64_t size_ = 0;
};

}  // namespace ringbound
