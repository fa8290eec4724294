// When the events of a space-time figure take place. Each comes as early as its causes allow, so
// concurrent events share a column, but never before its round, the end of a gap that it waits for,
// or the start of a loop. A timeout that is not early waits for all before it. A message that the
// schedule holds back thus gets a long arrow.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "trace/selection.hpp"

namespace ringbound {

struct TimedEvent {
  std::uint64_t index;
  ActionKind kind;
  Position process;
  Decision decision;
  std::optional<std::string> output;
  double column;
};

// An end that lies outside the range has no column. A duplicated message is here once for each end.
struct TimedMessage {
  Flight flight;
  std::optional<double> sent;
  std::optional<double> ended;
  ActionKind ending = ActionKind::deliver;
  std::uint64_t ended_by = 0;  // An event index.
};

// A moment that the whole ring has in common.
struct Milestone {
  double column;
  std::string name;
};

struct Timeline {
  std::vector<TimedEvent> events;
  std::vector<TimedMessage> messages;
  std::vector<Milestone> milestones;
  // The edges that start open, each with the column at which it closes, if it does.
  std::map<Edge, std::optional<double>> openings;
  double last_column = 0;
};

Timeline lay_out_time(const Trace& trace, EventRange range, Limits& limits);

}  // namespace ringbound
