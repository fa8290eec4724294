#include "cli/flags/part_flags.hpp"

#include <fmt/format.h>

#include "cli/flags/parse.hpp"
#include "cli/reports/text.hpp"

namespace ringbound {

void PartFlags::declare(Flags& flags, const std::string& events_help, const std::string& at_help) {
  flags.option(
      "--events", "FROM..TO",
      [this](const std::string& text) { events_ = parse_event_range(text); },
      events_help + "; both ends count, and either may be left out");
  flags.option(
      "--at", "STEP",
      [this](const std::string& text) {
        step_ = text == "end" ? unlimited : parse_integer(text, 0, largest_id);
      },
      at_help + " after this many events, or at the `end`");
}

void PartFlags::require_at_most_one() const {
  if (events_ && step_) {
    throw Error(ErrorKind::usage, "--at shows one moment; it does not go with --events");
  }
}

EventRange PartFlags::events_of(const Trace& trace) const {
  const EventRange range = events_.value_or(EventRange{});
  if (range.first > 0 && range.first >= trace.events.size()) {
    throw Error(ErrorKind::usage,
                fmt::format("--events begins at {}, but the trace has {}, numbered from 0",
                            range.first, counted(trace.events.size(), "event")));
  }
  return {range.first, std::min(range.end, trace.events.size())};
}

std::uint64_t PartFlags::step_of(const Trace& trace) const {
  const std::uint64_t step = step_.value_or(unlimited);
  if (step != unlimited && step > trace.events.size()) {
    throw Error(ErrorKind::usage, fmt::format("--at is {}, but the trace has only {}", step,
                                              counted(trace.events.size(), "event")));
  }
  return std::min(step, trace.events.size());
}

}  // namespace ringbound
