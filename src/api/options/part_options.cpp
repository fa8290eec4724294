#include "api/options/part_options.hpp"

#include <fmt/format.h>

#include "api/options/parse.hpp"
#include "support/number_text.hpp"

namespace ringbound {

void PartOptions::declare(Options& options, const std::string& events_help,
                          const std::string& at_help) {
  options.parsed("--events", "FROM..TO", events_, parse_event_range,
                 events_help + "; both ends count, and either may be left out");
  options.option(
      "--at", "STEP",
      [this](const std::string& text) {
        step_ = text == "end" ? unlimited : parse_integer(text, 0, largest_id);
      },
      at_help + " after this many events, or at the `end`");
}

void PartOptions::check_at_most_one() const {
  if (events_ && step_) {
    throw Error(ErrorKind::usage, "--at shows one moment; it does not go with --events");
  }
}

EventRange PartOptions::events_of(const Trace& trace) const {
  const EventRange range = events_.value_or(EventRange{});
  if (range.first > 0 && range.first >= trace.events.size()) {
    throw Error(ErrorKind::usage,
                fmt::format("--events begins at {}, but the trace has {}, numbered from 0",
                            range.first, counted(trace.events.size(), "event")));
  }
  return {range.first, std::min(range.end, trace.events.size())};
}

std::uint64_t PartOptions::step_of(const Trace& trace) const {
  const std::uint64_t step = step_.value_or(unlimited);
  if (step != unlimited && step > trace.events.size()) {
    throw Error(ErrorKind::usage, fmt::format("--at is {}, but the trace has only {}", step,
                                              counted(trace.events.size(), "event")));
  }
  return std::min(step, trace.events.size());
}

}  // namespace ringbound
