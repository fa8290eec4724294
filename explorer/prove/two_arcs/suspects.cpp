#include "explorer/prove/two_arcs/suspects.hpp"

#include <algorithm>
#include <map>

#include "explorer/prove/two_arcs/id_order.hpp"
#include "support/platform.hpp"

namespace ringbound::two_arcs {
namespace {

constexpr std::int64_t largest_suspect = 5000;

// The abstract ids of the processes that the chain passes, from left to right. It ends where A or B
// would come a second time, since there the ring has closed.
std::vector<RawId> line_along(const std::vector<Hop>& chain) {
  std::map<std::int64_t, RawId> line;
  std::map<Zone, std::int64_t> places;
  std::int64_t place = 0;
  for (const Hop& hop : chain) {
    if ((hop.zone == Zone::a || hop.zone == Zone::b) &&
        places.try_emplace(hop.zone, place).first->second != place) {
      break;
    }
    line.try_emplace(place, hop.id);
    place += hop.from == Port::left ? -1 : 1;
  }
  std::vector<RawId> ids;
  ids.reserve(line.size());
  for (const auto& entry : line) {
    ids.push_back(entry.second);
  }
  return ids;
}

}  // namespace

Rings rings_along(const Obstacle& obstacle, Winner winner) {
  std::vector<RawId> line = line_along(obstacle.chain);
  const RawId b = winner == Winner::largest ? high_id : low_id;
  if (std::ranges::find(line, b) == line.end()) {
    line.push_back(b);
  }
  Rings rings;
  // The views leave the order within a gap open.
  for (const bool increases : {true, false}) {
    std::vector<std::uint64_t> keys;
    for (const RawId id : line) {
      const std::uint64_t offset = increases ? 1 + keys.size() : line.size() - keys.size();
      keys.push_back(id == low_id || id == high_id ? number(id) : gap_of(id) * gap_width + offset);
    }
    rings.push_back(ranks_of(keys));
  }
  for (auto& ring : rings_reaching(std::max(line.size() - 1, obstacle.own_steps))) {
    rings.push_back(std::move(ring));
  }
  std::erase_if(rings, [](const auto& ring) { return std::ssize(ring) > largest_suspect; });
  return rings;
}

Rings rings_reaching(std::int64_t threshold) {
  Rings rings;
  for (const IdOrder order : {IdOrder::increasing, IdOrder::decreasing}) {
    for (const int more : {0, 1, 2}) {
      if (threshold > 2 && threshold <= largest_suspect - more) {
        rings.push_back(arrange_ids(to_size(threshold + more), order));
      }
    }
  }
  return rings;
}

}  // namespace ringbound::two_arcs
