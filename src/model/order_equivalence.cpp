#include "model/order_equivalence.hpp"

#include "support/platform.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace ringbound {

Neighbourhoods::Neighbourhoods(std::span<const RawId> ids)
    : ids_(ids), by_first_(ids.size()), sizes_{static_cast<std::uint32_t>(ids.size())} {}

void Neighbourhoods::widen() {
  for (const std::uint64_t length : {2 * radius_ + 1, 2 * radius_ + 2}) {
    if (!all_differ()) {
      lengthen(to_size(length));
    }
  }
  ++radius_;
}

// Each pair of places in a longer stretch lies in its front or its rear part of the old length,
// except for the two ends. So a class splits by the class of the rear and by how the ends compare.
// Few stretches leave their class in one step, and only those are sorted.
void Neighbourhoods::lengthen(std::size_t length) {
  constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();
  const std::size_t size = ids_.size();
  const auto wrapped = [size](std::size_t place) { return place < size ? place : place - size; };
  std::vector<std::uint32_t> marks_that_stay(sizes_.size(), none);
  std::vector<std::pair<std::uint64_t, std::uint32_t>> leavers;
  for (std::size_t first = 0; first < size; ++first) {
    const bool rises = ids_[first] < ids_[wrapped(first + length)];
    const std::uint32_t mark = 2 * by_first_[wrapped(first + 1)] + (rises ? 1 : 0);
    std::uint32_t& stays = marks_that_stay[by_first_[first]];
    if (stays == none) {
      stays = mark;
    } else if (stays != mark) {
      leavers.emplace_back(std::uint64_t{by_first_[first]} << 32 | mark, first);
    }
  }
  std::ranges::sort(leavers);
  for (std::size_t index = 0; index < leavers.size(); ++index) {
    if (index == 0 || leavers[index].first != leavers[index - 1].first) {
      sizes_.push_back(0);
    }
    --sizes_[std::exchange(by_first_[leavers[index].second], sizes_.size() - 1)];
    ++sizes_.back();
  }
}

Classes Neighbourhoods::classes() const {
  Classes by_centre = by_first_;
  std::rotate(by_centre.rbegin(), by_centre.rbegin() + radius_ % ids_.size(), by_centre.rend());
  return by_centre;
}

std::uint64_t Neighbourhoods::smallest_class() const {
  return all_differ() ? 1 : std::ranges::min(sizes_);
}

std::vector<RawId> neighbourhood(std::span<const RawId> ids, Position centre,
                                 std::uint64_t radius) {
  const std::size_t first = number(centre) + ids.size() - radius % ids.size();
  std::vector<RawId> stretch(to_size(2 * radius + 1));
  for (std::size_t place = 0; place < stretch.size(); ++place) {
    stretch[place] = ids[(first + place) % ids.size()];
  }
  return stretch;
}

Profile count_profile(std::span<const RawId> ids, const Limits& limits) {
  Profile profile;
  for (Neighbourhoods neighbourhoods(ids);; neighbourhoods.widen()) {
    limits.throw_if_stopped();
    const std::uint64_t smallest = neighbourhoods.smallest_class();
    if (smallest < 2) {
      return profile;
    }
    if (profile.empty() || profile.back().smallest_class != smallest) {
      profile.push_back({0, smallest});
    }
    ++profile.back().radii;
  }
}

std::uint64_t bound_of(const Profile& profile) {
  std::uint64_t bound = 0;
  for (const Plateau& plateau : profile) {
    bound += plateau.radii * plateau.smallest_class;
  }
  return bound;
}

std::vector<Position> twins_of(const Classes& classes) {
  std::vector<Position> next_member(classes.size());
  std::vector<Position> twins(classes.size());
  // The first pass leaves each class's first member, which is the twin of its last.
  for (int pass = 0; pass < 2; ++pass) {
    for (std::size_t index = classes.size(); index-- > 0;) {
      twins[index] = std::exchange(next_member[classes[index]], position_at(index));
    }
  }
  return twins;
}

}  // namespace ringbound
