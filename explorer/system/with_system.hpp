#pragma once

#include "explorer/system/asynchronous_system.hpp"
#include "explorer/system/round_system.hpp"
#include "explorer/system/timed_system.hpp"

namespace ringbound {

// Calls `work` with the system that fits the search. If the system turns out to need wider rows,
// `work` is left by an exception and called again.
template <class Work>
auto with_system(const Search& search, bool in_rounds,
                 std::optional<PersistentSets::Options> persistent_sets, Work work) {
  const auto with = [&](auto system) { return work(system); };
  if (in_rounds) {
    return with(RoundSystem(search));
  }
  if (search.setup().cost.is_time()) {
    return with(TimedSystem<std::uint32_t>(search));
  }
  Observations seen;
  return until_assumptions_hold({Assumption::small_numbers}, seen, [&] {
    return seen.broken.empty() ? with(AsynchronousSystem<std::uint16_t>(search, persistent_sets))
                               : with(AsynchronousSystem<std::uint32_t>(search, persistent_sets));
  });
}

}  // namespace ringbound
