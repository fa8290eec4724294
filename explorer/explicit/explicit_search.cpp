#include "explorer/explicit/explicit_search.hpp"

#include "explorer/explicit/breadth_first.hpp"
#include "explorer/system/segment_system.hpp"
#include "explorer/system/with_system.hpp"

namespace ringbound {
namespace {

// Throws WideLevel if a level has more states than `widest_level`.
Finding search_by_cells(const Search& search, const ExplicitOptions& options,
                        std::uint64_t widest_level) {
  return with_system(search, options.in_rounds, options.persistent_sets, [&](auto& system) {
    return BreadthFirst(search, system, options).run(widest_level);
  });
}

// Shorter arcs have fewer segments, but make longer rows.
Finding search_by_segments(const Search& search, const ExplicitOptions& options) {
  const std::size_t size = search.ring.size();
  for (std::size_t arcs = std::max(options.fewest_arcs, SegmentSystem::fewest_arcs(size));;
       arcs *= 2) {
    try {
      SegmentSystem system(search, std::min(arcs, size));
      return BreadthFirst(search, system, options).run(unlimited);
    } catch (const TooManySegments&) {
      if (arcs >= size) {
        break;
      }
    } catch (const IndexOverflow&) {
      break;
    }
  }
  return search_by_cells(search, options, unlimited);
}

}  // namespace

// Segments pay only where each is met many times, so a search begins without them.
Finding search_explicitly(const Search& search, const ExplicitOptions& options) {
  const bool may_use_segments =
      !options.in_rounds && !options.persistent_sets && SegmentSystem::suits(search);
  try {
    return search_by_cells(search, options,
                           may_use_segments ? options.widest_level_by_cells : unlimited);
  } catch (const WideLevel&) {
    return search_by_segments(search, options);
  }
}

}  // namespace ringbound
