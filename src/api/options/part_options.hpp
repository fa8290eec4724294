#pragma once

#include <optional>

#include "api/options/options.hpp"
#include "trace/selection.hpp"

namespace ringbound {

// --events and --at, which choose a part of a trace. All members throw a usage error where the
// options do not fit each other or the trace.
class PartOptions {
 public:
  void declare(Options& options, const std::string& events_help, const std::string& at_help);

  bool has_events() const { return events_.has_value(); }
  bool has_step() const { return step_.has_value(); }
  void check_at_most_one() const;

  // All events, where --events is not given.
  EventRange events_of(const Trace& trace) const;
  std::uint64_t step_of(const Trace& trace) const;

 private:
  std::optional<EventRange> events_;
  std::optional<std::uint64_t> step_;
};

}  // namespace ringbound
