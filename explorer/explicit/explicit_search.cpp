#include "explorer/explicit/explicit_search.hpp"

#include "explorer/explicit/breadth_first.hpp"
#include "explorer/system/segment_system.hpp"
#include "explorer/system/with_system.hpp"

namespace ringbound {

// Segments pay only where each is met many times, so a search begins without them. Shorter arcs
// have fewer segments, but make longer rows.
Finding search_explicitly(const Search& search, const ExplicitOptions& options) {
  using enum Assumption;
  const std::size_t size = search.ring.size();
  std::size_t arcs = 0;
  Observations seen;
  return until_assumptions_hold({narrow_levels, few_segments, small_numbers}, seen, [&] {
    if (seen.broken.has(narrow_levels) && !seen.broken.has(small_numbers) && arcs < size) {
      arcs = std::max({2 * arcs, options.fewest_arcs, SegmentSystem::fewest_arcs(size)});
      SegmentSystem system(search, std::min(arcs, size));
      return BreadthFirst(search, system, options).run(unlimited);
    }
    const bool may_go_over = seen.broken.empty() && !search.merges_rotations;
    return with_system(search, options.in_rounds, options.persistent_sets, [&](auto& system) {
      return BreadthFirst(search, system, options)
          .run(may_go_over ? options.widest_level_by_cells : unlimited);
    });
  });
}

}  // namespace ringbound
