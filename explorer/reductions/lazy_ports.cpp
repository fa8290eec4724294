#include "explorer/reductions/lazy_ports.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "explorer/reductions/port_images.hpp"

namespace ringbound {

void LazyPorts::apply_to(Ring& ring) {
  if (!is_used_) {
    return;
  }
  ring.swapped.clear();
  for (std::size_t position = 0; current_.swapped != 0 && position < ring.size(); ++position) {
    ring.swapped.push_back((current_.swapped >> position & 1U) != 0);
  }
  steps_.begin_log();
}

bool LazyPorts::advance(const Ring& ring, const PartialOrder& order) {
  if (!is_used_) {
    return false;
  }
  const auto split_at = [&](std::uint32_t process) {
    current_.fixed |= process;
    pending_.push_back({current_.fixed, current_.swapped | process});
  };
  PortImages images(steps_, order, {Port::right, Port::left}, false);
  for (std::size_t index = 0; index < ring.size(); ++index) {
    const Local fresh = steps_.fresh_local(ring, position_at(index));
    images.add_fresh(fresh, fresh);
    if ((current_.fixed >> index & 1U) == 0 && steps_.ports_matter_at(position_at(index))) {
      split_at(1U << index);
    }
  }
  absl::flat_hash_set<std::pair<Local, Trigger>> checked;
  for (const auto& [local, trigger] : steps_.end_log()) {
    const std::uint32_t process =
        1U << (std::ranges::find(ring.ids, steps_.process(local).id) - ring.ids.begin());
    if ((current_.fixed & process) == 0 && checked.emplace(local, trigger).second &&
        !images.does_the_same(local, trigger)) {
      split_at(process);
    }
  }
  if (pending_.empty()) {
    current_ = {};
    return false;
  }
  current_ = pending_.back();
  pending_.pop_back();
  return true;
}

}  // namespace ringbound
