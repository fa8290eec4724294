// A search may take a shortcut that is right, or pays, only while something does not happen. Where
// it happens, BrokenAssumption is thrown, and whoever chose the shortcut starts again without it.
#pragma once

#include <array>
#include <cstdint>

#include "model/feature.hpp"

namespace ringbound {

enum class Assumption : std::uint8_t {
  no_other_feature,
  never_sends_right,
  task_reads_no_ids,
  one_schedule_suffices,
  diagram_ends,
  narrow_levels,
  few_segments,
  small_numbers,  // A cell's number, and the messages sent, fit the integers of a row.
};

constexpr auto enum_names(Assumption) {
  return std::array{"no-other-feature",      "never-sends-right", "task-reads-no-ids",
                    "one-schedule-suffices", "diagram-ends",      "narrow-levels",
                    "few-segments",          "small-numbers"};
}

struct BrokenAssumption {
  Assumption which;
  const char* reason = "";  // For a user who has asked for the shortcut.
  Features observed = {};
};

// What earlier attempts have shown.
struct Observations {
  Features features;
  EnumSet<Assumption> broken = {};
  const char* last_reason = "";
};

// Calls `attempt`, which must go by what has been `seen`, until it breaks none of `own`.
template <class Attempt>
auto until_assumptions_hold(EnumSet<Assumption> own, Observations& seen, Attempt attempt) {
  for (;;) {
    try {
      return attempt();
    } catch (const BrokenAssumption& broken) {
      if (!own.has(broken.which)) {
        throw;
      }
      seen = {seen.features.with(broken.observed), seen.broken.with({broken.which}), broken.reason};
    }
  }
}

}  // namespace ringbound
