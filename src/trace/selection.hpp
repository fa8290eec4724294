// Parts of a trace that was read as coherent: a range of its events, or the moment between two.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "trace/trace.hpp"

namespace ringbound {

struct EventRange {
  std::uint64_t first = 0;
  std::uint64_t end = unlimited;

  std::uint64_t size() const { return end - first; }
  bool contains(std::uint64_t event) const { return first <= event && event < end; }
};

// A message, as a trace knows it.
struct Flight {
  MessageNumber number{};
  std::uint64_t sent_at = 0;  // An event index.
  Position sender{};
  // As Network::way_of().
  Port side = Port::right;
  Channel channel{};
  std::string body;
};

// Gets an event with the message that it delivers, loses or passes on, and returns whether to go
// on.
using RangeVisitor = std::function<bool(const TraceEvent&, const std::optional<Flight>&)>;

// Returns the messages that are in flight after the last event visited, oldest first. Throws
// Malformed if an event does not fit those before, which cannot happen in a coherent trace.
std::vector<Flight> visit_range(const Trace& trace, EventRange range, Limits& limits,
                                const RangeVisitor& visitor);

struct ProcessSnapshot {
  std::optional<std::string> state;  // A trace has none before the process's first step.
  Decision decision;
  std::optional<std::string> output;
  bool timer = false;
  bool crashed = false;
  std::set<Round> alarms;
  std::optional<std::uint32_t> class_number;
};

// The configuration after a number of events.
struct Snapshot {
  std::uint64_t step = 0;
  std::optional<Round> round;
  std::vector<ProcessSnapshot> processes;
  std::vector<Flight> in_flight;
  std::set<Edge> open_edges;  // Those that nothing may cross yet.
};

Snapshot snapshot_at(const Trace& trace, std::uint64_t step, Limits& limits);

// The classes that hold in that round, or null.
const TraceClasses* classes_in(const Trace& trace, Round round);

// Such as "hs on a ring of 5".
std::string title_of(const Trace& trace);

// Such as "task and.py", "fault budget lose=1" and "capacity 2", for those that the trace has.
std::vector<std::string> conditions_of(const Trace& trace);

}  // namespace ringbound
